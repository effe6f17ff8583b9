// What the binding and the loops share. src/evaluation.ts documents the fields.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "../buffer.h"
#include "../nnue/interface.h"
#include "../targets.h"

constexpr int kPositionWords = 34;

struct EvaluationTable {
  Buffer<int16_t> rows;
  Buffer<int32_t> psqt;
};

// Integers, or the bits of floats.
struct EvaluationLayer {
  Buffer<int32_t> weights, biases;
};

struct EvaluationNet {
  NnuePlan plan;
  std::vector<int32_t> anchorRows;
  Buffer<int16_t> bias;
  // The pieces', and then one for each of the plan's relations.
  std::vector<EvaluationTable> tables;
  std::vector<EvaluationLayer> layers;
};

class Evaluation {
 public:
  virtual ~Evaluation() = default;
  virtual double evaluate(uint32_t* position) = 0;
};

IGN_DECLARE(std::unique_ptr<Evaluation> createEvaluation(EvaluationNet net))
