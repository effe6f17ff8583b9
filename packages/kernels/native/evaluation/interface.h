// What the binding and the loops share. src/evaluation.ts documents the fields.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "../buffer.h"
#include "../nnue/interface.h"
#include "../targets.h"

constexpr int kPositionWords = 33;

struct EvaluationLayer {
  int inputs, outputs;
  Buffer<int16_t> weights;
  Buffer<int32_t> biases;
};

struct EvaluationNet {
  NnueActivation activation;
  int width, stacks;
  std::vector<int32_t> anchors, anchorRows, anchorMasks, planes, stackOfCount;
  Buffer<int16_t> bias, rows;
  Buffer<int32_t> psqt;
  std::vector<EvaluationLayer> layers;
};

class Evaluation {
 public:
  virtual ~Evaluation() = default;
  virtual int32_t evaluate(const uint32_t* position) = 0;
};

IGN_DECLARE(std::unique_ptr<Evaluation> createEvaluation(EvaluationNet net))
