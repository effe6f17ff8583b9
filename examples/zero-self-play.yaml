# yaml-language-server: $schema=../packages/cli/schemas/recipe.v3.json
# From random weights, with nothing but the rules of chess. The policy rejects a net that had any other teacher.
version: 2
key: throwaway # for a net that you publish, name a key made by `ign-train keygen`
hardware: own

generations:
  rounds: 4
  name: zero
  engine: builtin
  net: random
  generate:
    nodes: 24 # simulations for each move
    positions: 20k
  match:
    nodes: 24
    games: 40
    minElo: -100

train:
  arch: zero-wdl-32
  positions: 100k
  scoreWeight: 0.5 # half the search's value and half the game's result

check:
  policy: own-data:ign-zero
