# yaml-language-server: $schema=../packages/cli/schemas/recipe.v3.json
# A Reversi net from nothing but self-play. See docs/reversi.md.
version: 3
key: throwaway # for a net that you publish, name a key made by `ign-train keygen`
hardware: own

generations:
  rounds: 20
  engine: builtin
  keepData: 4 # older labels come from worse nets, and each net starts from the last
  generate:
    depth: 2 # for the same time, many shallow games teach more than a few deep ones
    solve: 10
    lookahead: 80
    randomPlies: 10 # with fewer, games repeat
    positions: 6m
  match:
    depth: 2
    games: 2000
    minElo: -35 # a late round gains too little to prove, so only a clear loss is refused

train:
  arch: edax-fm-32
  positions: 20m
  learningRate: 0.04
  latentRateRatio: 0.25
  latentPenalty: 0.0001 # labels from a search are less noisy than results

check:
  policy: own-data:ign-train
