// What the binding and the loops share. src/nnue/shape.ts documents the fields.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "../targets.h"

struct NnueSample {
  uint32_t occupancy[2];
  uint8_t pieces[16];
  float label;
  uint8_t result;
  uint8_t orientation;
  uint16_t scale;
};
static_assert(sizeof(NnueSample) == 32);

struct NnueRange {
  float unit, limit;
};

struct NnueLayerShape {
  int inputs, outputs;
  NnueRange weight, bias;
};

enum class NnueActivation { clipped, pairwise, squared };

struct NnueShape {
  int width, buckets, bucketRows, sharedRows, stacks;
  NnueActivation activation;
  bool hasBase, hasPsqt;
  NnueRange row, bias, psqt;
  std::vector<NnueLayerShape> layers;
  std::vector<int32_t> anchors, anchorBuckets, anchorMasks, planes, sharedRowOf, stackOfCount;
  double outputScale, outputOffset, sigmoidScale, skipScale;
};

struct NnueStep {
  float rate, keep, ownKeep;
};

// Floats that TypeScript sees as [row][column], stored as [column / panel][row][column % panel].
struct NnueTensor {
  std::string name;
  float* values;
  size_t rows, columns, panel;
};

class NnueTrainer {
 public:
  virtual ~NnueTrainer() = default;
  virtual std::vector<NnueTensor> tensors() = 0;
  // Gives the summed loss, and learns unless `step` is null.
  virtual double run(const NnueSample* samples, int count, double scoreWeight, const NnueStep* step) = 0;
};

IGN_DECLARE(std::unique_ptr<NnueTrainer> createNnueTrainer(const NnueShape& shape, int capacity, int threads))
