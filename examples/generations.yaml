# yaml-language-server: $schema=../packages/cli/schemas/recipe.v3.json
# Nets for the built-in engine that teach each other, with nothing but Node. See docs/recipes.md.
version: 3
key: throwaway # for a net that you publish, name a key made by `ign-train keygen`
hardware: own

generations:
  rounds: 7
  engine: builtin
  options: { Hash: 1 }
  generate:
    depth: 4
    positions: 600k
  rescore: # a search costs as much as fifty static labels, and these keep what the last net knew
    static: true
    neighbours: 3
    carry: 0.8
  keepData: 3
  match: # too short to show a small gain, so it only stops a net that went wrong
    nodes: 1000
    games: 200
    minElo: -70

train:
  arch: chess768_hm_128x2-1x4
  positions: 40m
  batch: 4096
  learningRate: 0.004
  weightDecay: 0.15 # so few positions are soon learned by heart without it
  sigmoidScale: 160 # a small net does best to spend itself on level positions

check:
  policy: policies/builtin.yaml
