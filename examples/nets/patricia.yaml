# Patricia (1fcee727). It embeds three such nets from engine/nets, and picks one by the phase of the game.
version: 2
name: patricia
inputs:
  pieces: {}
accumulator: { width: 1024, scale: 255, activation: screlu }
layers:
  - { width: 1, type: i16, scale: 64, beforeBias: { divide: 255 } }
value: { scale: 400 }
engine: # Without its bonus for sacrifices
  score: value * (648 + 102 * min(queens, 1) + 4 * material) / 1024 * (200 - clock) / 200
  pawn: 195
file: [l0w, l0b, l1w, l1b]
