# yaml-language-server: $schema=../packages/cli/schemas/recipe.v3.json
# A HalfKP net for Igel 2.9.0 from games of Igel 2.6.0, in the way of ign-0. Paths count from this file.
version: 2
key: throwaway # for a net that you publish, name a key made by `ign-train keygen`
hardware: own

data:
  games:
    import: data/train-1.binpack
    source: Igel 2.6.0
    depth: 5
    eval: hce
  held-out:
    import: data/validation.binpack
    source: Igel 2.6.0
    depth: 5
    eval: hce

train:
  arch: halfkp_256x2-32-32
  generation: ign-0
  target: igel-2.9.0 # the net comes out in the scale that this engine expects
  data: games
  validation: held-out
  positions: 15m

check:
  policy: ign
