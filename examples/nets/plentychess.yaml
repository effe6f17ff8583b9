# PlentyChess (20878a83). Build it with EVALFILE set to your net.
version: 2
name: plentychess
inputs:
  pieces:
    mirror: a-d
    kingBuckets: # Ranks 1 to 8, files a to d
      - [0, 1, 2, 3]
      - [4, 5, 6, 7]
      - [8, 8, 9, 9]
      - [10, 10, 10, 10]
      - [11, 11, 11, 11]
      - [11, 11, 11, 11]
      - [11, 11, 11, 11]
      - [11, 11, 11, 11]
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
  - { width: 16, type: i8, scale: 64, bias: f32, activation: dual }
  - { width: 32, type: f32, activation: screlu }
  - { width: 1, type: f32, from: [l2, l1] }
value: { scale: 287 }
engine:
  score: value * (32318 + 94 * pawns + 305 * knights + 330 * bishops + 477 * rooks + 1074 * queens) / 42116 * (293 - clock) / 293
  pawn: 224
file:
  - header: false
    leb128:
      - l0w
      - pairs
      - threats
      - l0b
      - { tensor: l1w, order: [input, bucket, output] }
      - l1b
      - { tensor: l2w, order: [input, bucket, output] }
      - l2b
      - { tensor: l3w, order: [input, bucket] }
      - l3b
