# yaml-language-server: $schema=../../packages/cli/schemas/recipe.v3.json
# The shape of ign-2: a new architecture, so training starts afresh, on a weighted mix of three depths.
# Igel published only "over 30b at d5, d8, d16"; the split and the weights are only a suggestion.
version: 2
key: author.key
hardware: own

data:
  d5: { generate: engines/igel-2.9.0, net: nets/ign-1.nnue, depth: 5, positions: 20b, seed: 6 }
  d8: { generate: engines/igel-2.9.0, net: nets/ign-1.nnue, depth: 8, positions: 10b, seed: 7 }
  d16: { generate: engines/igel-2.9.0, net: nets/ign-1.nnue, depth: 16, positions: 200m, seed: 8 }

train:
  arch: halfkav2_512x2-16-32
  generation: ign-2
  target: igel-3.3.0
  data: { d5: 10, d8: 9, d16: 1 }
  positions: 30b

check:
  policy: ign
