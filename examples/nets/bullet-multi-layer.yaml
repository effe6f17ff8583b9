# The net of bullet's example 4_multi_layer.rs, at cebc78a. That example leaves the shift of the products to the engine.
version: 2
name: bullet-multi-layer
inputs:
  pieces:
    mirror: a-d
    kingBuckets: # Ranks 1 to 8, files a to d
      - [0, 1, 2, 3]
      - [4, 4, 5, 5]
      - [6, 6, 6, 6]
      - [7, 7, 7, 7]
      - [8, 8, 8, 8]
      - [8, 8, 8, 8]
      - [9, 9, 9, 9]
      - [9, 9, 9, 9]
accumulator: { width: 1024, scale: 255, activation: pairwise, shift: 9 }
outputBuckets: 8
layers:
  - { width: 16, type: i8, scale: 64, bias: f32, activation: screlu }
  - { width: 32, type: f32, activation: screlu }
  - { width: 1, type: f32 }
value: { scale: 400 }
file: [l0w, l0b, l1w, l1b, l2w, l2b, l3w, l3b, { pad: 64, fill: bullet }]
# For --from raw.bin. bullet writes there only what its save format lists, so put SavedFormat::id("l0f") first in that.
rawFile: [l0f, l0w, l0b, l1w, l1b, l2w, l2b, l3w, l3b]
