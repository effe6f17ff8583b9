# Stormphrax (2402cae1). Build it with EVALFILE set to your net.
version: 2
name: stormphrax
inputs:
  pieces:
    kings: merged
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
      pawn: [knight, rook]
      knight: [pawn, knight, bishop, rook, queen]
      bishop: [pawn, knight, bishop, rook]
      rook: [pawn, knight, bishop, rook]
      queen: [pawn, knight, bishop, rook, queen]
    mutual: once
  pawnPairs: {}
accumulator: { width: 1024, scale: 256, activation: pairwise, max: 255, shift: 9 }
outputBuckets: 8
layers:
  - width: 32
    type: i8
    scale: 128
    beforeBias: { shift: 2 }
    activation: [{ function: crelu, multiply: 64 }, { function: square-clip, shift: 6 }]
  - { width: 64, type: i32, scale: 64, inputShift: 6, activation: crelu, add: l1 }
  - { width: 1, type: i32, scale: 64 }
value: { scale: 400 }
engine:
  score: value * (26000 + 48 * pawns + 442 * knights + 461 * bishops + 637 * rooks + 1223 * queens) / 32768 * (200 - clock) / 200
  pawn: cubic(clamp(material, 17, 78) / 58, -244.97139595, 687.39969858, -654.38002091, 608.47087786)
file:
  - ascii: CBNF
  - u16: [1, 14] # The version; mirrored, merged kings, pairwise, and not compressed
  - u8: [0, 5, 0] # Padding, the architecture, the activation
  - u16: [1024]
  - u8: [144, 8] # 16 king buckets, plus 128 for threats; the output buckets
  - { zeros: 49, check: false } # A name, after its length
  - l0w
  - pairs
  - threats
  - l0b
  - { tensor: l1w, order: [bucket, input, output], interleave: 4 }
  - l1b
  - { tensor: l2w, order: [bucket, input, output] }
  - l2b
  - l3w
  - l3b
