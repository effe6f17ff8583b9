# Renegade 1.3.0 (b7924536). Build it with your net as renegade-net-36.bin.
version: 2
name: renegade
inputs:
  pieces:
    mirror: a-d
    kingBuckets: # Ranks 1 to 8, files a to d
      - [0, 1, 2, 3]
      - [4, 5, 6, 7]
      - [8, 8, 9, 9]
      - [10, 10, 11, 11]
      - [10, 10, 11, 11]
      - [12, 12, 13, 13]
      - [12, 12, 13, 13]
      - [12, 12, 13, 13]
accumulator: { width: 1600, scale: 255, activation: screlu }
outputBuckets: 8
layers:
  - { width: 1, type: i16, scale: 64, beforeBias: { divide: 255 } }
value: { scale: 400 }
engine:
  score: value * (52 + min(24, knights + bishops + 2 * rooks + 4 * queens)) / 64 * (256 - clock) / 256
  pawn: 363 # It grows with the ply; this is that of ply 64
file: [l0w, l0b, l1w, l1b, { pad: 64, fill: bullet }]
