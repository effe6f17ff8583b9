# Obsidian dev-16.14 (44239cc3). Build it with EVALFILE set to your net.
version: 2
name: obsidian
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
      - [12, 12, 12, 12]
      - [12, 12, 12, 12]
accumulator: { width: 1536, scale: 255, activation: pairwise, shift: 9 }
outputBuckets: 8
layers:
  - { width: 16, type: i8, scale: 128, bias: f32, dequantise: 16256, activation: dual }
  - { width: 32, type: f32, activation: crelu }
  - { width: 1, type: f32 }
value: { scale: 400 }
engine:
  score: value * (230 + 2 * pawns + 3 * knights + 3 * bishops + 5 * rooks + 12 * queens) / 330 * (200 - clock) / 200
  pawn: 240
file:
  - l0w
  - l0b
  - { tensor: l1w, order: [bucket, input, output] }
  - l1b
  - { tensor: l2w, order: [bucket, input, output] }
  - l2b
  - l3w
  - l3b
  - { pad: 64, fill: bullet }
