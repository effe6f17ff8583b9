// What the binding and the loops share. src/fm/layout.ts documents the fields.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "../buffer.h"
#include "../targets.h"

constexpr int kFmCurves = 16, kFmMaxPatterns = 48, kFmNibbles = 32, kFmOrders = 8;

struct FmSample {
  uint32_t bits[4];
  int16_t score;
  int8_t result;
  uint8_t phase : 7, spare : 1;
};
static_assert(sizeof(FmSample) == 20);

struct FmLayout {
  int patterns, slots, phases, stride;
  std::vector<uint16_t> nibbleCodes;
  std::vector<int32_t> firstEntries, entries, orderNumbers, laneOrders, stabilisers, shapeSlots, shapePatterns, hasLatents;
  std::vector<float> curves;
  std::vector<int16_t> base;
};

struct FmStep {
  uint32_t step;
  float linearRate, latentRate, linearPenalty, latentPenalty, standalone;
};

// TypeScript sees these as typed arrays, which may outlive the trainer.
struct FmState {
  Buffer<float> rows, squares;
  Buffer<uint32_t> lastSteps;
};

class FmTrainer {
 public:
  virtual ~FmTrainer() = default;
  // Writes each sample's value, gives the summed squared error, and learns unless `step` is null.
  virtual double run(const FmSample* samples, int count, float scoreWeight, const FmStep* step, float* values) = 0;
};

IGN_DECLARE(std::unique_ptr<FmTrainer> createFmTrainer(const FmLayout& layout, FmState& state, int capacity, int threads))
