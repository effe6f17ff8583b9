# Tarnished v6.0 (3aab27b8). Build it with EVALFILE set to your net.
version: 2
name: tarnished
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
accumulator: { width: 1792, scale: 255, activation: pairwise, shift: 10 }
outputBuckets: 8
layers:
  - { width: 16, type: i8, scale: 64, bias: f32, activation: dual }
  - { width: 32, type: f32, activation: screlu }
  - { width: 1, type: f32 }
value: { scale: 369 }
engine:
  score: value * (27349 + 105 * pawns + 450 * knights + 489 * bishops + 678 * rooks + 1299 * queens) / 32768
  pawn: cubic(clamp(material, 17, 78) / 58, -16.38125064, 76.45866827, -144.99867462, 427.95700056)
file:
  - l0w
  - l0b
  - { tensor: l1w, order: [input, bucket, output] }
  - l1b
  - { tensor: l2w, order: [input, bucket, output] }
  - l2b
  - { tensor: l3w, order: [input, bucket] }
  - l3b
