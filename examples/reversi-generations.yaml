# yaml-language-server: $schema=../packages/cli/schemas/recipe.v3.json
# A Reversi net from nothing but self-play, in eight generations. See docs/reversi.md.
version: 3
key: throwaway # for a net that you publish, name a key made by `ign-train keygen`
hardware: own

generations:
  rounds: 8
  engine: builtin
  keepData: 4 # the first games were played badly
  generate:
    depth: 3
    solve: 12
    randomPlies: 8
    positions: 10m
  match:
    depth: 2
    games: 2000

train:
  arch: edax-fm-32
  positions: 80m
  learningRate: 0.07
  latentPenalty: 0.0001 # labels from a search are less noisy than results

check:
  policy: own-data:ign-train
