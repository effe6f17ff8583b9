# yaml-language-server: $schema=../packages/cli/schemas/recipe.v3.json
# The four stages of threats.yaml in vondele/nettest, which trains Stockfish's net, on your own games. That recipe's
# optimiser also has positive-negative momentum, and its score weight jitters by under 0.01; neither is offered here.
version: 3
key: throwaway
hardware: own

# Its trainer takes labels as they are stored, and the net comes out in their unit. A unit of 100 does the same here.
data:
  first: { import: games/first.binpack, source: MyEngine 1.0, depth: 9, eval: hce, scoreUnit: 100 }
  main: { import: games/main.binpack, source: MyEngine 1.0, depth: 9, eval: hce, scoreUnit: 100 }
  relabelled: { import: games/relabelled.binpack, source: MyEngine 1.0, depth: 9, eval: hce, scoreUnit: 100 }

train:
  arch: halfkav2_hm_threats_1024x2-31-32
  target: centipawns
  batch: 65536
  optimiser: ranger
  beta1: 0.9
  lookaheadSteps: 5
  kingDecay: 0
  pieceFactors: false
  tensorRates: { l1w: 1 }
  tensorDecays: { l1w.shared: 0.001 }

  sigmoidScale: 300
  sigmoidOffset: 300
  labelScale: 350
  labelOffset: 300
  lossExponent: 2.435
  lossAsymmetry: 0.23
  scoreWeight: 0.74
  warmup: 0.033
  finalRateRatio: 0.00002

  randomSkip: 0.91
  minPly: 19
  plyCurve: [0, 0.025, 22, 0.05, 25.5, 0.2, 29.5, 0.8, 32, 1]
  wdlFilter: true
  wdlBy: ply
  wdlModel: [-3.68389304, 30.07065921, -60.52878723, 149.53378557, -2.0181857, 15.85685038, -29.83452023, 47.59078827]
  pieceSpread: [0, 0.45, 1, 0.95, 0.75]

  stages:
    - data: first
      positions: 25b
      learningRate: 0.0015
      warmup: 0.25
      finalRateRatio: 0.0013
      averaging: 0.04
      scoreWeight: 1
      finalScoreWeight: 0.75
      sigmoidScale: 340
      sigmoidOffset: 270
      labelScale: 380
      labelOffset: 270
      lossExponent: 2.5
      lossAsymmetry: 0
      plyCurve: [0, 0.01, 14, 0.2, 18.5, 0.5, 29.5, 0.8, 32, 1]
    - { data: main, positions: 95b, learningRate: 0.0013, averaging: 0.05 }
    - { data: main, positions: 300b, learningRate: 0.00065 }
    - { data: relabelled, positions: 5b, learningRate: 0.00003, scoreWeight: 1 }

check:
  policy: policies/my-engine.yaml
