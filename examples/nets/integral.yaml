# Integral (3f15ba6b). Build it with EVALFILE set to your net.
version: 2
name: integral
inputs:
  pieces:
    mirror: a-d
    kingBuckets: # Ranks 1 to 8, files a to d
      - [0, 1, 2, 3]
      - [4, 5, 6, 7]
      - [8, 8, 9, 9]
      - [10, 10, 10, 10]
      - [10, 10, 10, 10]
      - [11, 11, 11, 11]
      - [11, 11, 11, 11]
      - [11, 11, 11, 11]
accumulator: { width: 1536, scale: 255, activation: pairwise, shift: 9 }
outputBuckets: 8
layers:
  - { width: 16, type: i8, scale: 128, bias: f32, activation: crelu }
  - { width: 32, type: f32, activation: crelu }
  - { width: 1, type: f32 }
value: { scale: 200 }
engine:
  score: value * (27600 + 368 * knights + 393 * bishops + 588 * rooks + 1232 * queens) / 32768 * (220 - clock) / 220
  pawn: cubic(clamp(material, 17, 78) / 58, 86.66506958, -259.82299819, 205.33735813, 127.53923650)
file: [l0w, l0b, l1w, l1b, l2w, l2b, l3w, l3b, { pad: 64, fill: bullet }]
