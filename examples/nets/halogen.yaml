# Halogen 16.7.12 (ceb2e081). Build it with EVALFILE set to your net.
version: 2
name: halogen
inputs:
  pieces:
    mirror: a-d
    kingBuckets: # Ranks 1 to 8, files a to d
      - [0, 1, 2, 3]
      - [4, 4, 5, 5]
      - [6, 6, 6, 6]
      - [6, 6, 6, 6]
      - [7, 7, 7, 7]
      - [7, 7, 7, 7]
      - [7, 7, 7, 7]
      - [7, 7, 7, 7]
  threats:
    targets:
      pawn: [pawn, knight, rook]
      knight: [pawn, knight, bishop, rook, queen, king]
      bishop: [pawn, knight, bishop, rook, king]
      rook: [pawn, knight, bishop, rook, king]
      queen: [pawn, knight, bishop, rook, queen, king]
      king: [pawn, knight, bishop, rook]
    mutual: both
    order: [attacker, attackerSide, from, target, targetSide, to]
accumulator: { width: 768, scale: 255, activation: pairwise, shift: 9 }
outputBuckets: 8
layers:
  - width: 16
    type: i8
    scale: 64
    bias: { type: i16, scale: 16320, multiply: 127, divide: 255 }
    dequantise: 8128
    activation: dual
  - { width: 32, type: f32, activation: crelu }
  - { width: 1, type: f32 }
value: { scale: 192.5 }
engine:
  score: value * (15486 + 64 * pawns + 576 * knights + 560 * bishops + 487 * rooks + 1654 * queens) / 32768 * (279 - clock) / 231
file: [l0w, threats, l0b, { tensor: l1w, type: i16 }, l1b, l2w, l2b, l3w, l3b, { pad: 64, fill: bullet }]
