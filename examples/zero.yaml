# yaml-language-server: $schema=../packages/cli/schemas/recipe.v3.json
# A policy and value net that learns from Igel's games. Play it with: ign-train play --net PATH_OF_THE_NET
version: 2
key: throwaway # for a net that you publish, name a key made by `ign-train keygen`
hardware: own

data:
  games:
    import: data/train-1.binpack
    source: Igel 2.6.0
    depth: 5
    eval: hce

train:
  arch: zero-wdl
  positions: 1m # it stops sooner if the held-out loss turns

check:
  policy: own-data:Igel
