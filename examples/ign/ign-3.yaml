# yaml-language-server: $schema=../../packages/cli/schemas/recipe.v3.json
# The shape of ign-3: a wider, mirrored net, from games that exist already and are too large to copy.
# Igel published only "over 30b at d5, d8, d16"; the weights are only a suggestion.
version: 2
key: author.key
hardware: own

data:
  d5: { import: games/d5.binpack, inPlace: true, source: Igel 2.9.0, net: nets/ign-1.nnue, depth: 5 }
  d8: { import: games/d8.binpack, inPlace: true, source: Igel 3.3.0, net: nets/ign-2.nnue, depth: 8 }
  d16: { import: games/d16.binpack, inPlace: true, source: Igel 3.3.0, net: nets/ign-2.nnue, depth: 16 }

train:
  arch: halfkav2_hm_1024x2-8-32
  generation: ign-3
  target: igel-3.4.0
  data: { d5: 10, d8: 9, d16: 1 }
  positions: 30b

check:
  policy: ign
