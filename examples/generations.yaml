# yaml-language-server: $schema=../packages/cli/schemas/recipe.v1.json
# Two generations for the built-in engine, with nothing but Node. See docs/generations.md.
version: 1
key: throwaway # for a net that you publish, name a key made by `ign-train keygen`
hardware: own

generations:
  rounds: 2
  engine: builtin
  options: { Hash: 1 }
  generate:
    depth: 3
    positions: 800k
  match:
    nodes: 1000
    games: 400

train:
  arch: chess768_hm_32x2-1
  positions: 40m
  batch: 4096

check:
  policy: policies/builtin.yaml
