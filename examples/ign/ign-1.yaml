# yaml-language-server: $schema=../../packages/cli/schemas/recipe.v3.json
# The shape of ign-1: ign-0 becomes a teacher, and is also where training starts. Its manifest joins the lineage.
# The totals for each depth are Igel's published ones; their split and the schedule are only a suggestion.
version: 2
key: author.key
hardware: own

data:
  handcrafted: { generate: engines/igel-2.6.0, depth: 8, positions: 2b, seed: 3 }
  d8: { generate: engines/igel-2.9.0, net: nets/ign-0.nnue, depth: 8, positions: 10b, seed: 4 }
  d12: { generate: engines/igel-2.9.0, net: nets/ign-0.nnue, depth: 12, positions: 1b, seed: 5 }

train:
  arch: halfkp_256x2-32-32
  generation: ign-1
  target: igel-2.9.0
  from: nets/ign-0.nnue
  stages:
    - { data: [handcrafted, d8], positions: 12b }
    - { data: d12, positions: 2b, learningRate: 0.0002 }

check:
  policy: ign
