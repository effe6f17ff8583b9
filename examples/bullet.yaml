# yaml-language-server: $schema=../packages/cli/schemas/recipe.v3.json
# The settings of bullet's example 4_multi_layer.rs, at cebc78a, on your own games.
# Two things differ: the weights start as ign-train's do, and the rate falls with every step, not every superbatch.
version: 3
key: throwaway
hardware: own

data:
  games: { import: games/baseline.binpack, source: MyEngine 1.0, depth: 9, eval: hce }

train:
  arch: nets/bullet-multi-layer.yaml
  data: games
  positions: 80b # 800 superbatches of 100m
  batch: 16384
  sigmoidScale: 400
  scoreWeight: 0.25 # bullet's WDL proportion of 0.75 is the result's share

  optimiser: adamw
  learningRate: 0.001
  schedule: cosine
  finalRateRatio: 0.00243 # 0.3 to the fifth
  warmup: 0
  weightDecay: 0.01
  tensorDecays: { l0b: 0.01, l1b: 0.01, l2b: 0.01, l3b: 0.01 } # bullet decays biases too
  tensorLimits: { l0w: 1.98, l0b: 1.98, l1w: 1.98, l1b: 1.98, l2w: 1.98, l2b: 1.98, l3w: 1.98, l3b: 1.98 }

  # What ign-train would add, turned off.
  kingDecay: 0
  pieceFactors: false
  tensorRates: { l1w.own: 1, l1w.shared: 0, l1b.shared: 0, l2w.shared: 0, l2b.shared: 0, l3w.shared: 0, l3b.shared: 0 }

check:
  policy: policies/my-engine.yaml
