# Horsie (a2ac89c5). Build it with EVALFILE set to your net.
version: 2
name: horsie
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
      - [12, 12, 13, 13]
      - [12, 12, 13, 13]
accumulator: { width: 2048, scale: 255, activation: pairwise, shift: 10 }
outputBuckets: 8
layers:
  - { width: 16, type: i8, scale: 132, bias: f32, activation: screlu }
  - { width: 32, type: f32, activation: screlu }
  - { width: 1, type: f32 }
value: { scale: 400 }
engine:
  score: value * (200 - clock) / 200
  pawn: 231
file:
  - l0w
  - l0b
  - { tensor: l1w, order: [bucket, input, output], interleave: 4 }
  - l1b
  - { tensor: l2w, order: [bucket, input, output] }
  - l2b
  - l3w
  - l3b
  - { pad: 64 }
