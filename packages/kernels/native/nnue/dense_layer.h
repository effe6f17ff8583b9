// One dense layer of every stack, on a chunk of positions. A weight is own + shared, rounded to int8.

constexpr int kChunk = 32;
constexpr int kMaxOutputs = 128;

// A chunk's gradients at a layer's outputs, laid out for each of the two products that need them.
struct Deltas {
  alignas(64) int16_t byPosition[kChunk][kMaxOutputs];
  alignas(64) int16_t byOutput[kMaxOutputs][kChunk];
};

class DenseLayer {
 public:
  const int inputs, outputs;
  // Outputs rounded up to whole vectors, and to whole blocks of rows.
  const int outputStride, outputRows;

  DenseLayer(const NnueLayerShape& shape, int stacks, int groups)
      : inputs(shape.inputs),
        outputs(shape.outputs),
        outputStride((outputs + kLanes - 1) / kLanes * kLanes),
        outputRows((outputs + 7) / 8 * 8),
        stacks_(stacks),
        outputPairs_((outputs + 1) / 2),
        weights_(stacks * outputs, inputs, inputs, shape.weight),
        biases_(stacks, outputs, outputs, shape.bias),
        sharedWeights_(stacks > 1 ? outputs : 0, inputs, inputs, shape.weight),
        sharedBiases_(stacks > 1, outputs, outputs, shape.bias),
        forwardWeights_(size_t(stacks) * inputs * outputStride),
        backwardWeights_(size_t(stacks) * outputPairs_ * inputs),
        roundedBiases_(stacks * outputStride),
        weightSums_(size_t(groups) * outputRows * inputs),
        biasSums_(groups * outputs) {}

  void list(const std::string& name, std::vector<NnueTensor>& tensors) const {
    weights_.list(name + ".weight.own", tensors);
    sharedWeights_.list(name + ".weight.shared", tensors);
    biases_.list(name + ".bias.own", tensors);
    sharedBiases_.list(name + ".bias.shared", tensors);
  }

  void round(int stack) const {
    const int columns = inputs, stride = outputStride;
    for (int output = 0; output < outputs; output++) {
      const float* own = &weights_.values[(size_t(stack) * outputs + output) * columns];
      const float* shared = stacks_ > 1 ? &sharedWeights_.values[size_t(output) * columns] : nullptr;
      int8_t rounded[8192];
      for (int i = 0; i < columns; i++)
        rounded[i] = roundToInt(clamp(shared ? own[i] + shared[i] : own[i], -128.0f, 127.0f));
      int8_t* forward = &forwardWeights_[size_t(stack) * columns * stride + 4 * output];
      for (int i = 0; i < columns; i += 4) store(forward + i * stride, load<int32_t>(rounded + i));
      int32_t* backward = &backwardWeights_[(size_t(stack) * outputPairs_ + output / 2) * columns];
      for (int i = 0; i < columns; i++)
        backward[i] = output % 2 ? backward[i] | rounded[i] * 65536 : uint16_t(rounded[i]);
      const float bias = biases_.values[stack * outputs + output] + (stacks_ > 1 ? sharedBiases_.values[output] : 0);
      roundedBiases_[stack * stride + output] = roundToInt(clamp(bias, -4e6f, 4e6f));
    }
  }

  // x is [kChunk][inputs] and y [kChunk][outputStride].
  void forward(int stack, const uint8_t* x, size_t xStride, int32_t* y) const {
    multiply<4>({x, xStride / 4}, {&forwardWeights_[size_t(stack) * inputs * outputStride], size_t(outputStride)},
                {&roundedBiases_[stack * outputStride], 0}, {y, size_t(outputStride)}, kChunk, outputStride,
                inputs / 4);
  }

  // Completes `deltas` from its byPosition, and adds the chunk to the group's bias gradients.
  void takeDeltas(int group, bool isFirstChunk, Deltas& deltas) const {
    for (int output = 0; output < outputRows; output++) {
      int32_t sum = 0;
      for (int i = 0; i < kChunk; i++) sum += deltas.byOutput[output][i] = deltas.byPosition[i][output];
      if (output < outputs) biasSum(group, output) = (isFirstChunk ? 0 : biasSum(group, output)) + sum;
    }
  }

  // For up to 128 inputs from `first`: adds to the group's weight gradients, and writes `start` plus the gradients
  // at those inputs to `to`, which is [kChunk][toStride].
  void backward(int stack, int group, bool isFirstChunk, const Deltas& deltas, const uint8_t* x, size_t xStride,
                int first, int count, int32_t start, int32_t* to, size_t toStride) const {
    static const int32_t zeros[128] = {};
    alignas(64) int32_t pairs[kChunk / 2][128], starts[128];
    for (int pair = 0; pair < kChunk / 2; pair++) {
      const uint8_t* row = x + 2 * pair * xStride + first;
      for (int i = 0; i < count; i += kLanes)
        store(&pairs[pair][i], widenToWords(row + i) | widenToWords(row + xStride + i) << 16);
    }
    const Matrix sums(weightSums(group) + first, inputs);
    multiply<2>({deltas.byOutput, kChunk / 2}, {pairs, 128}, isFirstChunk ? Matrix(zeros, 0) : sums, sums, outputRows,
                count, kChunk / 2);
    std::fill_n(starts, 128, start);
    multiply<2>({deltas.byPosition, kMaxOutputs / 2}, {backwardWeights(stack) + first, size_t(inputs)}, {starts, 0},
                {to, toStride}, kChunk, count, outputPairs_);
  }

  // With one output, the low half of each word is that input's weight.
  const int32_t* backwardWeights(int stack) const { return &backwardWeights_[size_t(stack) * outputPairs_ * inputs]; }
  int32_t roundedBias(int stack) const { return roundedBiases_[stack * outputStride]; }
  int32_t* weightSums(int group) const { return &weightSums_[size_t(group) * outputRows * inputs]; }
  int32_t& biasSum(int group, int output) const { return biasSums_[group * outputs + output]; }

  void learn(int output, const std::vector<Span>& groups, const NnueStep& step) const {
    learn(weights_, sharedWeights_, size_t(output) * inputs, inputs, weightSums(0), size_t(outputRows) * inputs, groups,
          step.rate, step.keep);
    learn(biases_, sharedBiases_, output, 1, biasSums_.data(), outputs, groups, step.rate, 1);
  }

 private:
  // Updates `count` values from `first` in every stack. Groups are added as floats, so always in their order.
  void learn(const Parameter& own, const Parameter& shared, size_t first, int count, const int32_t* groupSums,
             size_t groupStride, const std::vector<Span>& groups, float rate, float keep) const {
    const size_t stackSize = own.values.size() / stacks_;
    float ofStack[8192], ofAll[8192];
    std::fill_n(ofAll, count, 0.0f);
    size_t group = 0;
    for (int stack = 0; stack < stacks_; stack++) {
      std::fill_n(ofStack, count, 0.0f);
      for (; group < groups.size() && groups[group].owner == stack; group++) {
        const int32_t* sums = groupSums + group * groupStride + first;
        for (int i = 0; i < count; i++) ofStack[i] += float(sums[i]);
      }
      own.update(stack * stackSize + first, count, ofStack, rate, keep);
      for (int i = 0; i < count; i++) ofAll[i] += ofStack[i];
    }
    if (stacks_ == 1) return;
    shared.update(first, count, ofAll, rate, keep);
    const float limit = own.range.limit, *common = &shared.values[first];
    for (int stack = 0; stack < stacks_; stack++) {
      float* values = &own.values[stack * stackSize + first];
      for (int i = 0; i < count; i++) values[i] = clamp(values[i], -limit - common[i], limit - common[i]);
    }
  }

  const int stacks_, outputPairs_;
  Parameter weights_, biases_, sharedWeights_, sharedBiases_;
  // [stack][input / 4][output][input % 4], and [stack][output / 2][input] with two int16 to a word.
  Buffer<int8_t> forwardWeights_;
  Buffer<int32_t> backwardWeights_, roundedBiases_, weightSums_, biasSums_;
};
