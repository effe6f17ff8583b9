// What the binding and the loops share. src/nnue/interface.ts, program.ts and plan.ts document the fields.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "../targets.h"

constexpr int kMaxLayerInputs = 1024, kMaxOutputs = 128, kMaxRelationRows = 1 << 18;
// The most positions whose 32-bit weight gradients cannot overflow, with a margin, and how many are computed together.
constexpr int kGroupPositions = 256, kChunk = 32;
constexpr int kRelationEntries = 12 * 12 * 64 * 64;

struct NnueSample {
  uint32_t occupancy[2];
  uint8_t pieces[16];
  float label;
  uint8_t result;
  uint8_t orientation;
  uint16_t scale;
};
static_assert(sizeof(NnueSample) == 32);

enum class NnueActivationKind { clipped, pairwise, squared };

struct NnueActivation {
  NnueActivationKind kind;
  int shift, ceiling, openBelow, productShift, productMax, bits, gradientShift;
  bool isFused;
};

enum class NnueArithmetic { bytes, words, floats };

struct NnueLayer {
  int inputs, outputs;
  NnueArithmetic arithmetic;
  bool givesFloats;
  int sumShift;
  double sumDivide, biasMultiply, biasDivide;
  float sumFactor, deltaScale, nudge, inputFactor;
};

enum class NnueKind { psqt, clip, square, pairwise, hardSwish, dense, rescale, toFloat, slice, concat, add };

// Each kind uses a few of the fields.
struct NnueOperation {
  NnueKind kind;
  int size;
  bool isFloat;
  int from, other, layer, start, parts, shift, sign;
  double max, multiply, divide, factor;
};

struct NnueRelation {
  bool isPawnPairs;
  int rows;
  double weightLimit;
  std::vector<int32_t> masks, rowOf;
};

struct NnuePlan {
  int width, buckets, bucketRows, sharedRows, outputBuckets;
  bool hasPsqt, hasBase, packsPieceMoments, hasByteGradients, hasSlowWeights, hasFactors;
  std::vector<int32_t> anchors, anchorBuckets, anchorMasks, planes, sharedRowOf, outputBucketOfCount;
  std::vector<NnueRelation> relations;
  NnueActivation activation;
  std::vector<NnueLayer> layers;
  std::vector<NnueOperation> operations;
  double outputScale, outputOffset;
};

struct NnueLoss {
  double scoreWeight, sigmoidScale, sigmoidOffset, labelScale, labelOffset, exponent, asymmetry;
};

struct NnueUpdate {
  float stride, keep, limit;
};

struct NnueStep {
  double beta1, beta2;
  int momentumRounding, varianceRounding, sparsity;
  float lookahead;
  std::map<std::string, NnueUpdate> updates;
};

// Floats that TypeScript sees as [row][column], stored as [column / panel][row][column % panel].
struct NnueTensor {
  std::string name;
  float* values;
  size_t rows, columns, panel;
  bool isTrained = false;
};

class NnueTrainer {
 public:
  virtual ~NnueTrainer() = default;
  virtual std::vector<NnueTensor> tensors() = 0;
  // Gives the summed loss, and learns unless `step` is null.
  virtual double run(const NnueSample* samples, int count, const NnueLoss& loss, const NnueStep* step) = 0;

  // Whoever writes to a tensor sets this.
  bool wasChanged = true;
};

IGN_DECLARE(std::unique_ptr<NnueTrainer> createNnueTrainer(const NnuePlan& plan, int capacity, int threads))
