# akimbo (f7dd7677). Build it with your net as resources/net.bin.
version: 2
name: akimbo
inputs:
  pieces:
    mirror: a-d
    kingBuckets: # Ranks 1 to 8, files a to d
      - [0, 0, 1, 1]
      - [2, 2, 2, 2]
      - [3, 3, 3, 3]
      - [3, 3, 3, 3]
      - [3, 3, 3, 3]
      - [3, 3, 3, 3]
      - [3, 3, 3, 3]
      - [3, 3, 3, 3]
accumulator: { width: 1024, scale: 255, activation: screlu }
layers:
  - { width: 1, type: i16, scale: 64, beforeBias: { divide: 255 } }
value: { scale: 400 }
engine:
  score: value * (700 + (450 * knights + 450 * bishops + 650 * rooks + 1250 * queens) / 32) / 1024
file: [l0w, l0b, l1w, l1b, { pad: 64, fill: bullet }]
