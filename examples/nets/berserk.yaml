# Berserk (19f96bde). Load your net with the option EvalFile.
version: 2
name: berserk
inputs:
  pieces:
    firstSquare: a8
    mirror: e-h
    kingBuckets: # Ranks 8 to 1, files e to h
      - [14, 14, 15, 15]
      - [14, 14, 15, 15]
      - [12, 12, 13, 13]
      - [12, 12, 13, 13]
      - [8, 9, 10, 11]
      - [8, 9, 10, 11]
      - [4, 5, 6, 7]
      - [0, 1, 2, 3]
accumulator: { width: 1024, scale: 4064, activation: crelu, shift: 5 }
layers:
  - { width: 16, type: i8, scale: 32, activation: relu, shift: 5 }
  - { width: 32, type: i16, scale: 32, bias: i32, activation: relu, shift: 5 }
  - { width: 1, type: i16, scale: 12900, bias: i32 }
value: { shift: 12 }
engine:
  score: value * (128 + 3 * knights + 3 * bishops + 5 * rooks + 10 * queens) / 128 * (200 - clock) / 200
  pawn: 158
file: [l0w, l0b, l1w, l1b, l2w, l2b, l3w, l3b]
