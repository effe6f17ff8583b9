# yaml-language-server: $schema=../packages/cli/schemas/recipe.v3.json
# A stronger net for Igel 2.9.0 than igel.yaml gives, from Igel 2.6.0 alone, which must be on the PATH as igel-2.6.0.
version: 2
key: throwaway
hardware: own

data:
  games:
    import: data/train-?.binpack
    source: Igel 2.6.0
    depth: 5
    eval: hce
  neighbours: # positions off the played path, as a search meets them
    rescore: games
    engine: igel-2.6.0
    static: true
    neighbours: 6
    carry: 0.8
  held-out:
    import: data/validation.binpack
    source: Igel 2.6.0
    depth: 5
    eval: hce

train:
  arch: halfkp_256x2-32-32
  generation: ign-0
  target: igel-2.9.0
  data: [games, neighbours]
  validation: held-out
  positions: 120m
  maxScore: 1000
  kingDecay: 6 # neighbours are not independent, so the default for this many positions is too low

check:
  policy: ign
