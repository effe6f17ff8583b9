# yaml-language-server: $schema=../../packages/cli/schemas/recipe.v3.json
# The shape of ign-0: HalfKP, taught by the handcrafted evaluation of Igel 2.6.0, on shallow games and then deep ones.
# The architecture, the source and the quantities are Igel's published ones; the schedule is only a suggestion.
version: 2
key: author.key
hardware: own

data:
  d8: { generate: engines/igel-2.6.0, depth: 8, positions: 2.3b, seed: 1 }
  d12: { generate: engines/igel-2.6.0, depth: 12, positions: 500m, seed: 2 }

train:
  arch: halfkp_256x2-32-32
  generation: ign-0
  target: igel-2.9.0
  stages:
    - { data: d8, positions: 4.6b }
    - { data: d12, positions: 1b, learningRate: 0.0002 }

check:
  policy: ign
