# yaml-language-server: $schema=../packages/cli/schemas/recipe.v3.json
# An eval.dat for Edax FM from nothing but self-play. Plain Edax loads it too, and uses its linear part.
version: 2
key: throwaway # for a net that you publish, name a key made by `ign-train keygen`
hardware: own

data:
  games:
    generate: builtin # with no `net`, the search counts mobility and corners
    depth: 2
    solve: 8 # the last eight moves of each game are perfect
    positions: 2m

train:
  arch: edax-fm-32
  generation: reversi-0

check:
  policy: own-data:ign-train
