// What the binding and the search share. src/fm/tree.ts documents the fields.
#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <vector>

#include "../buffer.h"
#include "../fm/interface.h"
#include "../targets.h"

constexpr int kReversiPlies = 61;
// Latent rows are padded to a multiple of this many lanes.
constexpr int kLatentLanes = 32;

struct PatternTables {
  int patterns = 0, stride = 0;
  // No pattern from here on has latents. One before it that has none gets `rowBytes` of 0, and so row 0, which is zero.
  int latentEnd = 0;
  int32_t rowOffsets[kFmMaxPatterns] = {}, rowBytes[kFmMaxPatterns] = {};
  std::vector<int32_t> worths, emptyCodes, slots;
  std::vector<int16_t> weights;
  Buffer<int8_t> latents;
};

// The pieces of the side to move and of the other side. Bit 0 is a1.
struct ReversiBoard {
  uint64_t mover, other;
};

class ReversiTree {
 public:
  virtual ~ReversiTree() = default;
  // NaN if the time ran out.
  virtual double value(ReversiBoard board, int depth, int alpha, int beta, double milliseconds) = 0;
  virtual int bound(ReversiBoard board, int alpha) = 0;
};

IGN_DECLARE(std::unique_ptr<ReversiTree> createReversiTree(const PatternTables& tables))
