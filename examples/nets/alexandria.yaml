# Alexandria 9.0.10 (2ebf1143). Build it with EVALFILE set to your net.
version: 2
name: alexandria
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
accumulator: { width: 1536, scale: 255, activation: pairwise, shift: 10 }
# For 0 to 32 pieces
outputBuckets: [7, 7, 7, 7, 7, 6, 6, 6, 5, 5, 5, 4, 4, 4, 3, 3, 3, 3, 2, 2, 2, 2, 1, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0]
layers:
  - { width: 16, type: i8, scale: 64, bias: f32, activation: dual }
  - { width: 32, type: f32, activation: screlu }
  - { width: 1, type: f32 }
value: { scale: 362 }
engine:
  score: value * (200 - clock) / 200 * ((22400 + 100 * pawns + 422 * knights + 422 * bishops + 642 * rooks + 1015 * queens) / 32) / 1024
  pawn: 250
file:
  - l0w
  - l0b
  - { tensor: l1w, order: [input, bucket, output] }
  - l1b
  - { tensor: l2w, order: [input, bucket, output] }
  - l2b
  - { tensor: l3w, order: [input, bucket] }
  - l3b
