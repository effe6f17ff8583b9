# yaml-language-server: $schema=../packages/cli/schemas/recipe.v3.json
# The whole loop in about a minute, with nothing but Node: the handcrafted evaluation teaches gen-0, which teaches gen-1.
# For nets that beat their teacher, run generations.yaml.
version: 2
key: throwaway # for a net that you publish, name a key made by `ign-train keygen`
hardware: own

generations:
  rounds: 2
  engine: builtin
  options: { Hash: 1 }
  generate:
    depth: 2
    positions: 30k
  match:
    nodes: 500
    games: 40
    minElo: -1000 # so little data cannot beat the teacher; this lets the loop go on all the same

train:
  arch: chess768_hm_32x2-1
  positions: 2m
  batch: 1024

check:
  policy: policies/builtin.yaml
