# Viridithas 21 (8bc07064). Build it with EVALFILE set to your net.
version: 2
name: viridithas
inputs:
  pieces:
    kings: merged
    mirror: a-d
    kingBuckets: # Ranks 1 to 8, files a to d
      - [0, 1, 2, 3]
      - [4, 5, 6, 7]
      - [8, 9, 10, 11]
      - [8, 9, 10, 11]
      - [12, 12, 13, 13]
      - [12, 12, 13, 13]
      - [14, 14, 15, 15]
      - [14, 14, 15, 15]
  threats:
    targets:
      pawn: [knight, rook]
      knight: [pawn, knight, bishop, rook, queen]
      bishop: [pawn, knight, bishop, rook]
      rook: [pawn, knight, bishop, rook]
      queen: [pawn, knight, bishop, rook, queen]
    mutual: once
  pawnPairs: {}
accumulator: { width: 1024, scale: 255, activation: pairwise, shift: 9 }
outputBuckets: 8
layers:
  - { width: 32, type: i8, scale: 64, bias: f32, activation: hardswish }
  - { width: 64, type: f32, activation: swiglu, add: l1 }
  - { width: 1, type: f32 }
value: { scale: 240 }
engine:
  score: value * (856 + (446 * knights + 446 * bishops + 716 * rooks + 1253 * queens) / 32) / 1024 * (200 - clock) / 200
  pawn: 101
file:
  - zstd:
      - pairs
      - threats
      - l0w
      - l0b
      - { tensor: l1w, order: [input, bucket, output] }
      - l1b
      - { tensor: l2w, order: [input, bucket, output] }
      - l2b
      - { tensor: l3w, order: [input, bucket] }
      - l3b
