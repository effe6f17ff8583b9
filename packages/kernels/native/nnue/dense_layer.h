// One dense layer of every output bucket, on a chunk of positions. A chunk's vectors are [unit][kChunk], so that a lane
// is a position. Gradients at the layer's outputs, times its deltaScale, are its deltas: int16 if it multiplies bytes.

// Where a chunk's gradients are summed.
struct Group {
  int number, outputBucket;
  bool isFirstChunk;
};

// A chunk's deltas, laid out for each of the two products that need them.
struct Deltas {
  alignas(64) int16_t byOutput[kMaxOutputs][kChunk];
  alignas(64) int32_t pairs[kMaxOutputs / 2][kChunk];
};

class DenseLayer : public NnueLayer {
 public:
  // Outputs rounded up to whole blocks of rows, and to whole vectors as well.
  const int outputRows, outputStride;

  DenseLayer(const NnuePlan& plan, int number, int groups)
      : NnueLayer(plan.layers[number]),
        outputRows((outputs + 7) / 8 * 8),
        outputStride((outputRows + kLanes - 1) / kLanes * kLanes),
        forwardDepth_(isBytes() ? inputs / 4 : inputs),
        backwardDepth_(isBytes() ? (outputs + 1) / 2 : outputs),
        weights_(plan, "layer" + std::to_string(number + 1) + ".weight", outputs, inputs),
        biases_(plan, "layer" + std::to_string(number + 1) + ".bias", 1, outputs),
        forwardWeights_(size_t(plan.outputBuckets) * forwardDepth_ * outputStride),
        backwardWeights_(size_t(plan.outputBuckets) * backwardDepth_ * inputs),
        roundedBiases_(plan.outputBuckets * outputs),
        weightSums_(size_t(groups) * outputRows * inputs),
        biasSums_(groups * outputs) {}

  void list(Parameters& parameters) {
    weights_.list(parameters);
    biases_.list(parameters);
  }

  void round(int outputBucket) const {
    float values[8192];
    for (int output = 0; output < outputs; output++) {
      weights_.fold(outputBucket, size_t(output) * inputs, inputs, values);
      isBytes() ? roundToBytes(outputBucket, output, values) : roundToWords(outputBucket, output, values);
    }
    biases_.fold(outputBucket, 0, outputs, values);
    for (int i = 0; i < outputs; i++) {
      roundedBiases_[outputBucket * outputs + i] =
          givesFloats ? load<int32_t>(values + i) : rescaled(roundLarge(values[i]), biasMultiply, biasDivide);
    }
  }

  // [input / 4][output] with four int8 to a word, or [input][output].
  Matrix forwardWeights(int outputBucket) const {
    return {&forwardWeights_[size_t(outputBucket) * forwardDepth_ * outputStride], size_t(outputStride)};
  }
  // [output / 2][input] with two int16 to a word, or [output][input] as floats.
  Matrix backwardWeights(int outputBucket) const {
    return {&backwardWeights_[size_t(outputBucket) * backwardDepth_ * inputs], size_t(inputs)};
  }
  Matrix weightSums(Group group) const {
    return {&weightSums_[size_t(group.number) * outputRows * inputs], size_t(inputs)};
  }

  // For a layer after the first. `y` has room for outputRows.
  void forward(int outputBucket, const int32_t* x, int size, int32_t* y) const {
    const Transposed weights(forwardWeights(outputBucket).words, outputStride);
    const Matrix zeros(kZeroRow, 0), to(y, kChunk);
    if (arithmetic == NnueArithmetic::floats) {
      std::fill_n(y, outputRows * kChunk, 0);
      for (int i = 0; i < outputs; i++) std::fill_n(to[i], kChunk, roundedBiases_[outputBucket * outputs + i]);
      return multiply<Product::floats>(weights, {x, kChunk}, to, to, outputRows, kChunk, size);
    }
    if (isBytes()) {
      alignas(64) int32_t packed[kMaxLayerInputs / 4][kChunk];
      for (int first = 0; first < size; first += 4) {
        for (int lane = 0; lane < kChunk; lane += kLanes) {
          Words four = {};
          for (int i = 0; i < 4; i++) {
            if (first + i < size) four |= load<Words>(x + (first + i) * kChunk + lane) << 8 * i;
          }
          store(packed[first / 4] + lane, four);
        }
      }
      multiply<Product::weightsByBytes>(weights, {packed, kChunk}, zeros, to, outputRows, kChunk, (size + 3) / 4);
    } else {
      multiply<Product::words>(weights, {x, kChunk}, zeros, to, outputRows, kChunk, size);
    }
    addBiases(outputBucket, y);
  }

  // Turns integer sums into the layer's outputs.
  void addBiases(int outputBucket, int32_t* __restrict y) const {
    const int count = outputs, shift = sumShift;
    const double divide = sumDivide;
    for (int i = 0; divide != 1 && i < count * kChunk; i++) y[i] = rescaled(y[i], 1, divide);
    for (int output = 0; output < count; output++) {
      const Words biases = Words{} + roundedBiases_[outputBucket * count + output];
      for (int32_t* at = y + output * kChunk; at < y + (output + 1) * kChunk; at += kLanes) {
        const Words sums = load<Words>(at) >> shift;
        store(at,
              givesFloats ? Words(__builtin_convertvector(sums, Floats) * sumFactor + Floats(biases)) : sums + biases);
      }
    }
  }

  // Rounds the gradients at the outputs of a layer of bytes, and adds them to the group's bias gradients.
  void takeDeltas(Group group, const float* __restrict gradients, Deltas& deltas) const {
    const float scale = deltaScale, offset = nudge;
    alignas(64) int32_t rounded[2][kChunk];
    for (int output = 0; output < outputRows; output++) {
      int32_t *to = rounded[output % 2], sum = 0;
      if (output < outputs) {
        for (int i = 0; i < kChunk; i++) sum += to[i] = roundToInt16(gradients[output * kChunk + i] * scale + offset);
        biasSum(group, output) += float(sum);
      } else {
        std::fill_n(to, kChunk, 0);
      }
      for (int i = 0; i < kChunk; i += 2 * kLanes)
        store(deltas.byOutput[output] + i, narrow(load<Words>(to + i), load<Words>(to + i + kLanes)));
      for (int i = 0; output % 2 && i < kChunk; i++)
        deltas.pairs[output / 2][i] = (rounded[0][i] & 0xFFFF) | rounded[1][i] * 65536;
    }
  }

  // Adds to the group's gradients for up to 128 inputs from `first`, given as [kChunk / 2][128] pairs of positions.
  void addWeightGradients(Group group, const Deltas& deltas, const int32_t* pairs, int first, int count) const {
    const Matrix sums = weightSums(group).from(0, first);
    multiply<Product::halves>(Matrix(deltas.byOutput, kChunk / 2), {pairs, 128},
                              group.isFirstChunk ? Matrix(kZeroRow, 0) : sums, sums, outputRows, count, kChunk / 2);
  }

  // For a layer after the first: from the gradients at its outputs, adds to the group's and to those at its inputs.
  void backward(Group group, const float* gradients, const int32_t* x, int size, float* atInputs) const {
    isBytes() ? backwardBytes(group, gradients, x, size, atInputs)
              : backwardFloats(group, gradients, x, size, atInputs);
  }

  void learn(int output, const std::vector<Span>& groups) const {
    const size_t first = size_t(output) * inputs, stride = size_t(outputRows) * inputs;
    const float* floatSums = reinterpret_cast<const float*>(weightSums_.data());
    isBytes() ? weights_.learn(first, inputs, weightSums_.data(), stride, groups)
              : weights_.learn(first, inputs, floatSums, stride, groups);
    if (output == 0) biases_.learn(0, outputs, biasSums_.data(), outputs, groups);
  }

 private:
  bool isBytes() const { return arithmetic == NnueArithmetic::bytes; }

  // A group's int16 deltas add up to less than 2^24, which a float holds exactly.
  float& biasSum(Group group, int output) const {
    float& sum = biasSums_[group.number * outputs + output];
    if (group.isFirstChunk) sum = 0;
    return sum;
  }

  void roundToBytes(int outputBucket, int output, const float* values) const {
    const int columns = inputs;
    const Matrix forward = forwardWeights(outputBucket);
    int32_t* backward = backwardWeights(outputBucket)[output / 2];
    int8_t rounded[8192];
    for (int i = 0; i < columns; i++) rounded[i] = roundToInt(clamp(values[i], -128.0f, 127.0f));
    for (int i = 0; i < columns; i += 4) forward[i / 4][output] = load<int32_t>(rounded + i);
    for (int i = 0; i < columns; i++)
      backward[i] = output % 2 ? backward[i] | rounded[i] * 65536 : uint16_t(rounded[i]);
  }

  void roundToWords(int outputBucket, int output, const float* values) const {
    const bool rounds = arithmetic == NnueArithmetic::words;
    const Matrix forward = forwardWeights(outputBucket), backward = backwardWeights(outputBucket);
    for (int i = 0; i < inputs; i++) {
      forward[i][output] = rounds ? roundLarge(values[i]) : load<int32_t>(values + i);
      store(backward[output] + i, rounds ? float(forward[i][output]) : values[i]);
    }
  }

  // Adds the weights times the deltas, for up to 128 inputs from `first`, to the gradients at the inputs.
  template <Product Kind>
  void passBack(int outputBucket, const void* deltas, int first, int count, float* __restrict atInputs) const {
    alignas(64) int32_t sums[128 * kChunk];
    multiply<Kind>(Transposed(backwardWeights(outputBucket).words + first, inputs), {deltas, kChunk}, {kZeroRow, 0},
                   {sums, kChunk}, (count + 7) / 8 * 8, kChunk, backwardDepth_);
    const float factor = inputFactor;
    atInputs += first * kChunk;
    for (int i = 0; i < count * kChunk; i++)
      atInputs[i] += (Kind == Product::floats ? load<float>(sums + i) : float(sums[i])) * factor;
  }

  void backwardBytes(Group group, const float* gradients, const int32_t* x, int size, float* atInputs) const {
    Deltas deltas;
    takeDeltas(group, gradients, deltas);
    for (int first = 0; first < size; first += 128) {
      const int count = std::min(128, size - first), padded = std::min(128, inputs - first);
      alignas(64) int16_t halves[128][kChunk];
      alignas(64) int32_t pairs[kChunk / 2][128];
      for (int i = 0; i < count * kChunk; i += 2 * kLanes) {
        const int32_t* from = x + first * kChunk + i;
        store(&halves[i / kChunk][i % kChunk], narrow(load<Words>(from), load<Words>(from + kLanes)));
      }
      std::memset(halves + count, 0, (padded - count) * sizeof *halves);
      transpose({halves, kChunk / 2}, {pairs, 128}, padded, kChunk / 2);
      addWeightGradients(group, deltas, pairs[0], first, padded);
      passBack<Product::halves>(group.outputBucket, deltas.pairs, first, count, atInputs);
    }
  }

  void backwardFloats(Group group, const float* gradients, const int32_t* x, int size, float* atInputs) const {
    alignas(64) float deltas[kMaxOutputs * kChunk], sums[kMaxOutputs];
    const int used = outputs * kChunk;
    const float scale = deltaScale;
    for (int i = 0; i < used; i++) deltas[i] = gradients[i] * scale;
    std::fill(deltas + used, deltas + outputRows * kChunk, 0.0f);
    for (int output = 0; output < outputs; output++) sums[output] = biasSum(group, output);
    for (int output = 0; output < outputs; output++) {
      for (int i = 0; i < kChunk; i++) sums[output] += deltas[output * kChunk + i];
    }
    std::copy_n(sums, outputs, &biasSums_[group.number * outputs]);

    for (int first = 0; first < size; first += 128) {
      const int count = std::min(128, size - first), padded = std::min(128, inputs - first);
      alignas(64) float floats[128 * kChunk], byPosition[kChunk][128];
      const int32_t* from = x + first * kChunk;
      const bool converts = arithmetic == NnueArithmetic::words;
      for (int i = 0; i < count * kChunk; i++) floats[i] = converts ? float(from[i]) : load<float>(from + i);
      std::fill(floats + count * kChunk, floats + padded * kChunk, 0.0f);
      transpose({floats, kChunk}, {byPosition, 128}, padded, kChunk);
      const Matrix to = weightSums(group).from(0, first);
      multiply<Product::floats>(Matrix(deltas, kChunk), {byPosition, 128},
                                group.isFirstChunk ? Matrix(kZeroRow, 0) : to, to, outputRows, padded, kChunk);
      passBack<Product::floats>(group.outputBucket, deltas, first, count, atInputs);
    }
  }

  const int forwardDepth_, backwardDepth_;
  BucketedValues weights_, biases_;
  Buffer<int32_t> forwardWeights_, backwardWeights_, roundedBiases_, weightSums_;
  Buffer<float> biasSums_;
};
