# Quanticade (5588435d). Build it with EVALFILE set to your net. The build rounds its floats.
version: 2
name: quanticade
inputs:
  pieces:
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
      pawn: [pawn, knight, rook]
      knight: [pawn, knight, bishop, rook, queen]
      bishop: [pawn, knight, bishop, rook]
      rook: [pawn, knight, bishop, rook]
      queen: [pawn, knight, bishop, rook, queen]
    mutual: once
accumulator: { width: 768, scale: 255, activation: pairwise, shift: 9 }
outputBuckets: 8
layers:
  - { width: 16, type: i8, scale: 128, bias: f32, activation: dual }
  - { width: 32, type: f32, activation: screlu }
  - { width: 1, type: f32 }
value: { scale: 298 }
engine:
  score: value * (25600 + 384 * knights + 384 * bishops + 640 * rooks + 1280 * queens) / 32768 * (206 - clock) / 206
  pawn: cubic(clamp(material, 17, 78) / 58, -132.58138477, 304.95768740, -253.72271437, 314.07178702)
file:
  - { tensor: l0w, type: f32 }
  - { tensor: threats, type: f32 }
  - { tensor: l0b, type: f32 }
  - { tensor: l1w, type: f32 }
  - l1b
  - l2w
  - l2b
  - l3w
  - l3b
