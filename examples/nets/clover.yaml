# Clover 9.1 (e647926a). Build it with EVALFILE set to your net.
version: 2
name: clover
inputs:
  pieces:
    mirror: a-d
    kingBuckets: # Ranks 1 to 8, files a to d
      - [0, 1, 2, 3]
      - [0, 1, 2, 3]
      - [4, 4, 5, 5]
      - [4, 4, 5, 5]
      - [6, 6, 6, 6]
      - [6, 6, 6, 6]
      - [6, 6, 6, 6]
      - [6, 6, 6, 6]
accumulator: { width: 1280, scale: 255, activation: screlu }
outputBuckets: 8
layers:
  - { width: 1, type: i16, scale: 64, beforeBias: { divide: 255 } }
value: { scale: 225 }
engine:
  score: value * (741 + (91 * pawns + 309 * knights + 338 * bishops + 514 * rooks + 989 * queens) / 32 - 4 * clock) / 1024
file: [l0w, l0b, l1w, l1b, { pad: 64, fill: bullet }]
