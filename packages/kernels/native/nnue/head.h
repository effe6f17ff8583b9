// Everything after the first layer, forward and backward while a chunk is in the cache. The forward pass is the
// engine's own integer arithmetic; the backward pass treats each rounding as if it were not there.
// There is one Head for each thread.
class Head {
 public:
  Head(const NnueShape& shape, const Batch& batch, const Exchange& exchange, const std::vector<DenseLayer>& layers)
      : shape_(shape),
        batch_(batch),
        exchange_(exchange),
        layers_(layers),
        pairwise_(shape.activation == NnueActivation::pairwise),
        // The extra cache line keeps the rows of a chunk out of the same cache set.
        stride_(2 * shape.width + 64),
        clipped_(kChunk * stride_),
        products_(pairwise_ ? kChunk * stride_ : 0) {}

  double run(int group, double scoreWeight, bool learns) {
    const Span span = batch_.groups[group];
    group_ = group;
    stack_ = span.owner;
    double loss = 0;
    for (int done = 0; done < span.count; done += kChunk) {
      positions_ = &batch_.byStack[span.first + done];
      count_ = std::min(kChunk, span.count - done);
      isFirstChunk_ = done == 0;
      gather(span.count - done);
      const bool squared = shape_.activation == NnueActivation::squared;
      squared ? forwardSquared() : forwardStack();
      for (int i = 0; shape_.hasPsqt && i < count_; i++)
        raw_[i] += (exchange_.psqtSums[slot(i, 0)] - exchange_.psqtSums[slot(i, 1)]) / 2;
      loss += chunkLoss(shape_, batch_.samples, positions_, count_, scoreWeight, raw_, slopes_);
      if (!learns) continue;
      for (int i = 0; i < count_; i++) exchange_.outputGradients[positions_[i]] = slopes_[i];
      squared ? backwardSquared() : backwardStack();
    }
    finishStreams();
    return loss;
  }

 private:
  static constexpr int kStep = 2 * kLanes;
  static constexpr int kHiddenStride = 2 * kMaxOutputs;

  int slot(int i, int isOpponent) const { return batch_.slots[2 * positions_[i] + isOpponent]; }
  const uint8_t* firstInputs() const { return pairwise_ ? products_.data() : clipped_.data(); }

  // Each row of `clipped_` becomes a position's own activations followed by its opponent's.
  void gather(int positionsLeft) {
    const int width = shape_.width, panel = exchange_.panel;
    const size_t panelStride = exchange_.views * panel;
    for (int i = 0; i < count_; i++) {
      for (int isOpponent = 0; isOpponent < 2; isOpponent++) {
        const uint8_t* from = &exchange_.activations[size_t(slot(i, isOpponent)) * panel];
        const uint8_t* ahead =
            &exchange_.activations[size_t(slot(std::min(i + 4, positionsLeft - 1), isOpponent)) * panel];
        uint8_t* to = &clipped_[i * stride_ + isOpponent * width];
        for (int column = 0; column < width; column += panel, from += panelStride, ahead += panelStride) {
          prefetch(ahead, panel);
          for (int j = 0; j < panel; j += kStep) store(to + column + j, load<HalfWidthBytes>(from + j));
        }
        uint8_t* products = products_.data() + (pairwise_ ? i * stride_ + isOpponent * width / 2 : 0);
        for (int j = 0; pairwise_ && j < width / 2; j += kStep) {
          store(products + j, __builtin_convertvector(widen(to + j) * widen(to + width / 2 + j) >> 7, HalfWidthBytes));
        }
      }
    }
  }

  // A clipped activation passes no gradient.
  IGN_INLINE static void send(int16_t* to, Halves gradients, Halves activations, uint16_t ceiling) {
    const Halves passed = UnsignedHalves(activations - 1) < uint16_t(ceiling - 1) ? gradients : Halves{};
    stream(to, passed ^ int16_t(-32768));
  }

  static uint8_t clip(int32_t y) { return clamp(y >> 6, 0, 127); }
  static bool isOpen(int32_t y) { return uint32_t(y - 1) < 127 * 64 - 1; }
  // Limited so that its square fits 32 bits; from 8160 on, the activation is 127 anyway.
  static int32_t bounded(int32_t y) { return clamp(y, -8160, 8160); }

  void forwardStack() {
    const DenseLayer &first = layers_[0], &second = layers_[1], &last = layers_[2];
    first.forward(stack_, firstInputs(), stride_, y1_);
    for (int i = 0, hidden = first.outputs - pairwise_; i < kChunk; i++) {
      const int32_t* y = y1_ + i * first.outputStride;
      for (int j = 0; pairwise_ && j < hidden; j++) x1_[i][j] = bounded(y[j]) * bounded(y[j]) >> 19;
      for (int j = 0, at = pairwise_ ? hidden : 0; j < hidden; j++) x1_[i][at + j] = clip(y[j]);
    }
    second.forward(stack_, x1_[0], kHiddenStride, y2_);
    for (int i = 0, hidden = second.outputs, stride = second.outputStride; i < kChunk; i++) {
      for (int j = 0; j < hidden; j++) x2_[i][j] = clip(y2_[i * stride + j]);
    }
    last.forward(stack_, x2_[0], kHiddenStride, back_);
    for (int i = 0; i < count_; i++) {
      raw_[i] = back_[i * last.outputStride];
      if (pairwise_) raw_[i] += int32_t(int64_t(y1_[i * first.outputStride + first.outputs - 1] * shape_.skipScale));
    }
  }

  // Leaves `start` plus the gradients at a hidden layer's inputs in `back_`.
  void backwardHidden(const DenseLayer& layer, Deltas& deltas, const uint8_t* x, int32_t start) {
    layer.takeDeltas(group_, isFirstChunk_, deltas);
    for (int first = 0; first < layer.inputs; first += 128) {
      layer.backward(stack_, group_, isFirstChunk_, deltas, x, kHiddenStride, first,
                     std::min(128, layer.inputs - first), start, back_ + first, kHiddenStride);
    }
  }

  // The shifts keep typical gradients near the middle of the int16 range. Adam does not mind their scale.
  void backwardStack() {
    const DenseLayer &first = layers_[0], &second = layers_[1], &last = layers_[2];
    for (int i = 0; i < kChunk; i++) deltas_[2].byPosition[i][0] = slopes_[i];
    backwardHidden(last, deltas_[2], x2_[0], 64);
    for (int i = 0, hidden = second.outputs, stride = second.outputStride; i < kChunk; i++) {
      for (int j = 0; j < hidden; j++)
        deltas_[1].byPosition[i][j] = (back_[i * kHiddenStride + j] >> 7) * isOpen(y2_[i * stride + j]);
    }
    backwardHidden(second, deltas_[1], x1_[0], 0);
    for (int i = 0, hidden = first.outputs - pairwise_, at = pairwise_ ? hidden : 0; i < kChunk; i++) {
      const int32_t* y = y1_ + i * first.outputStride;
      for (int j = 0; j < hidden; j++) {
        const int32_t squareSlope = pairwise_ && y[j] > -8160 && y[j] < 8160 ? y[j] : 0;
        const float sum = float(back_[i * kHiddenStride + at + j] * isOpen(y[j])) * (1.0f / 64) +
                          float(back_[i * kHiddenStride + j]) * float(squareSlope) * (1.0f / (1 << 18));
        deltas_[0].byPosition[i][j] = roundToInt16(sum);
      }
      if (pairwise_) deltas_[0].byPosition[i][hidden] = roundToInt16(float(slopes_[i] * shape_.skipScale / 2));
    }

    first.takeDeltas(group_, isFirstChunk_, deltas_[0]);
    const int panel = exchange_.panel, width = shape_.width, perView = first.inputs / 2;
    for (int input = 0; input < first.inputs; input += panel) {
      first.backward(stack_, group_, isFirstChunk_, deltas_[0], firstInputs(), stride_, input, panel, 8, back_, 128);
      const int isOpponent = input / perView, column = input % perView;
      int16_t* gradients = &exchange_.gradients[exchange_.at(0, column)];
      const size_t toPartner = exchange_.at(0, width / 2);
      for (int i = 0; i < count_; i++) {
        const uint8_t* activations = &clipped_[i * stride_ + isOpponent * width + column];
        const int32_t* sums = back_ + i * 128;
        int16_t* to = gradients + size_t(slot(i, isOpponent)) * panel;
        for (int j = 0; j < panel; j += kStep) {
          const Halves gradient = narrow(load<Words>(sums + j) >> 4, load<Words>(sums + j + kLanes) >> 4);
          const Halves own = widen(activations + j);
          if (!pairwise_) {
            send(to + j, gradient, own, 127);
            continue;
          }
          const Halves partner = widen(activations + width / 2 + j);
          send(to + j, multiplyFraction(gradient, partner << 8), own, 127);
          send(to + toPartner + j, multiplyFraction(gradient, own << 8), partner, 127);
        }
      }
    }
  }

  void forwardSquared() {
    const int32_t* weights = layers_[0].backwardWeights(stack_);
    for (int i = 0; i < count_; i++) {
      const uint8_t* x = &clipped_[i * stride_];
      Words sums = {};
      for (int j = 0; j < 2 * shape_.width; j += kLanes) {
        const Words activations = widenToWords(x + j);
        sums = dot2(sums, activations, Words(Halves(activations) * load<Halves>(weights + j)));
      }
      int32_t sum = 0;
      for (int lane = 0; lane < kLanes; lane++) sum += sums[lane];
      raw_[i] = sum / 255 + layers_[0].roundedBias(stack_);
    }
  }

  void backwardSquared() {
    const DenseLayer& layer = layers_[0];
    const int width = shape_.width, panel = exchange_.panel;
    const int32_t* weights = layer.backwardWeights(stack_);
    int32_t* weightSums = layer.weightSums(group_);
    if (isFirstChunk_) std::fill_n(weightSums, layer.inputs, layer.biasSum(group_, 0) = 0);
    for (int i = 0; i < count_; i++) {
      const Words slope = Words{} + uint16_t(slopes_[i]);
      layer.biasSum(group_, 0) += slopes_[i];
      for (int input = 0; input < 2 * width; input += panel) {
        int16_t* to = &exchange_.gradients[exchange_.at(slot(i, input / width), input % width)];
        for (int j = 0; j < panel; j += kStep) {
          const uint8_t* x = &clipped_[i * stride_ + input + j];
          Words gradients[2];
          for (int half = 0; half < 2; half++) {
            const int at = input + j + half * kLanes;
            const Halves activations = Halves(widenToWords(x + half * kLanes));
            gradients[half] = dot2(Words{} + 4096, slope, Words(activations * load<Halves>(weights + at))) >> 13;
            const Words halfSquares = Words(activations * activations) >> 1;
            store(weightSums + at, load<Words>(weightSums + at) + (dot2(Words{} + 128, slope, halfSquares) >> 8));
          }
          send(to + j, narrow(gradients[0], gradients[1]), widen(x), 255);
        }
      }
    }
  }

  const NnueShape& shape_;
  const Batch& batch_;
  const Exchange& exchange_;
  const std::vector<DenseLayer>& layers_;
  const bool pairwise_;
  const size_t stride_;
  Buffer<uint8_t> clipped_, products_;

  int group_ = 0, stack_ = 0, count_ = 0;
  bool isFirstChunk_ = true;
  const int32_t* positions_ = nullptr;
  int32_t raw_[kChunk] = {};
  int16_t slopes_[kChunk] = {};
  alignas(64) int32_t y1_[kChunk * kMaxOutputs] = {}, y2_[kChunk * kMaxOutputs] = {};
  alignas(64) int32_t back_[kChunk * kHiddenStride] = {};
  alignas(64) uint8_t x1_[kChunk][kHiddenStride] = {}, x2_[kChunk][kHiddenStride] = {};
  Deltas deltas_[3] = {};
};
