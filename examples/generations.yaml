# yaml-language-server: $schema=../packages/cli/schemas/recipe.v3.json
# Two generations for the built-in engine, with nothing but Node. See docs/generations.md.
version: 2
key: throwaway # for a net that you publish, name a key made by `ign-train keygen`
hardware: own

generations:
  rounds: 2
  engine: builtin
  options: { Hash: 1 }
  generate:
    depth: 3
    positions: 1m
  match:
    nodes: 1000
    games: 300

train:
  arch: chess768_hm_64x2-1x4
  positions: 30m
  batch: 4096
  learningRate: 0.006
  weightDecay: 0.25 # so few positions are soon learned by heart without it
  sigmoidScale: 160 # a small net does best to spend itself on level positions

check:
  policy: policies/builtin.yaml
