# Reckless (789de891). Build it with EVALFILE set to your net.
version: 2
name: reckless
inputs:
  pieces:
    mirror: a-d
    kingBuckets: # Ranks 1 to 8, files a to d
      - [0, 1, 2, 3]
      - [4, 5, 6, 7]
      - [8, 8, 8, 8]
      - [9, 9, 9, 9]
      - [9, 9, 9, 9]
      - [9, 9, 9, 9]
      - [9, 9, 9, 9]
      - [9, 9, 9, 9]
  threats:
    targets:
      pawn: [pawn, knight, rook]
      knight: [pawn, knight, bishop, rook, queen]
      bishop: [pawn, knight, bishop, rook]
      rook: [pawn, knight, bishop, rook]
      queen: [pawn, knight, bishop, rook, queen]
      king: [pawn, knight, bishop, rook]
    mutual: once
accumulator: { width: 768, scale: 255, activation: pairwise, shift: 9 }
outputBuckets: [0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 4, 4, 4, 5, 5, 5, 6, 6, 6, 7, 7, 7, 7]
layers:
  - { width: 16, type: i8, scale: 64, bias: f32, activation: crelu }
  - { width: 32, type: f32, activation: crelu }
  - { width: 1, type: f32 }
value: { scale: 380 }
engine:
  score: value * (21032 + 109 * pawns + 403 * knights + 435 * bishops + 679 * rooks + 1242 * queens) / 27015 * (200 - clock) / 200
  pawn: cubic(clamp(material, 16, 78) / 58, -285.1, 642.5, -455.5, 464.8)
file:
  - threats
  - l0w
  - l0b
  - { tensor: l1w, order: [bucket, input, output], interleave: 4 }
  - l1b
  - { tensor: l2w, order: [bucket, input, output] }
  - l2b
  - l3w
  - l3b
  - { pad: 64 }
