// From a chunk's clipped accumulators through their activation and the first dense layer, and back. Most of the head's
// arithmetic is here, on bytes laid out [position][input].
class FirstDense {
 public:
  FirstDense(const NnuePlan& plan, const Exchange& exchange, const Gradients& gradients, const DenseLayer& layer,
             int thread)
      : activation_(plan.activation),
        exchange_(exchange),
        gradients_(gradients),
        layer_(layer),
        thread_(thread),
        width_(plan.width),
        pairwise_(activation_.kind == NnueActivationKind::pairwise),
        digits_((activation_.bits + 6) / 7),
        isPlain_(activation_.isFused || (activation_.kind == NnueActivationKind::clipped && digits_ == 1)),
        // The extra cache line keeps the rows of a chunk out of the same cache set.
        stride_(2 * width_ + 64),
        clipped_(kChunk * stride_),
        inputs_(isPlain_ ? 0 : digits_ * kChunk * stride_) {}

  // `slots` has two for each of `count` positions, and for each of the `later` ones of the next chunk.
  // `y` has room for the layer's outputStride.
  void forward(int outputBucket, const int32_t* slots, int count, int later, int32_t* y) {
    slots_ = slots;
    count_ = count;
    later_ = later;
    gather();
    activation_.isFused ? sumSquares(outputBucket, y) : sumDigits(outputBucket, y);
    layer_.addBiases(outputBucket, y);
  }

  void backward(Group group, const int32_t* positions, const float* gradients, int sparsity) {
    positions_ = positions;
    sparsity_ = sparsity;
    layer_.takeDeltas(group, gradients, deltas_);
    constexpr int fewest = kLanes == 16 ? 1 : 2;
    exchange_.panel >= 2 * kStep ? backward<2>(group) : backward<fewest>(group);
  }

 private:
  static constexpr int kStep = 2 * kLanes;

  // `Vectors` is how many of int16 are stored at a time.
  template <int Vectors>
  void backward(Group group) const {
    if (activation_.isFused) return backwardSquares<Vectors>(group);
    for (int input = 0; input < layer_.inputs; input += exchange_.panel) {
      addWeightGradients(group, input);
      switch (activation_.kind) {
        case NnueActivationKind::clipped:
          passBack<NnueActivationKind::clipped, Vectors>(group.outputBucket, input);
          break;
        case NnueActivationKind::pairwise:
          passBack<NnueActivationKind::pairwise, Vectors>(group.outputBucket, input);
          break;
        case NnueActivationKind::squared:
          passBack<NnueActivationKind::squared, Vectors>(group.outputBucket, input);
      }
    }
  }

  // The dot product takes 7 bits, so wider inputs are split into digits, the highest first.
  uint8_t* digit(int number) const { return isPlain_ ? clipped_.data() : &inputs_[number * kChunk * stride_]; }
  int digitShift(int number) const { return std::max(0, activation_.bits - 7 * (number + 1)); }

  // Each row of `clipped_` becomes a position's own activations followed by its opponent's.
  void gather() {
    const int width = width_, panel = exchange_.panel;
    const size_t panelStride = exchange_.views * panel;
    for (int view = 0; view < 2 * count_; view++) {
      const uint8_t* from = &exchange_.activations[size_t(slots_[view]) * panel];
      const uint8_t* ahead =
          &exchange_.activations[size_t(slots_[std::min(view + 8, 2 * (count_ + later_) - 1)]) * panel];
      uint8_t* to = &clipped_[view / 2 * stride_ + view % 2 * width];
      for (int column = 0; column < width; column += panel, from += panelStride, ahead += panelStride) {
        prefetch(ahead, panel);
        for (int j = 0; j < panel; j += kStep) store(to + column + j, load<HalfWidthBytes>(from + j));
      }
      if (!isPlain_) activate(to, view / 2 * stride_ + view % 2 * layer_.inputs / 2);
    }
  }

  void activate(const uint8_t* clipped, size_t at) {
    const int count = layer_.inputs / 2, shift = activation_.productShift;
    const uint8_t* partners = clipped + (pairwise_ ? count : 0);
    if (pairwise_ && digits_ == 1) {
      uint8_t* to = digit(0) + at;
      for (int j = 0; j < count; j += kStep) {
        const UnsignedHalves products = UnsignedHalves(widen(clipped + j) * widen(partners + j)) >> shift;
        store(to + j, __builtin_convertvector(products, HalfWidthBytes));
      }
      return;
    }
    const UnsignedHalves most = UnsignedHalves{} + uint16_t(activation_.productMax);
    for (int j = 0; j < count; j += kStep) {
      UnsignedHalves x = UnsignedHalves(widen(clipped + j));
      if (activation_.kind != NnueActivationKind::clipped) x = x * UnsignedHalves(widen(partners + j)) >> shift;
      x = x < most ? x : most;
      for (int number = 0; number < digits_; number++) {
        const UnsignedHalves high = x >> digitShift(number);
        store(digit(number) + at + j, __builtin_convertvector(high, HalfWidthBytes));
        x -= high << digitShift(number);
      }
    }
  }

  void sumDigits(int outputBucket, int32_t* y) {
    const size_t columns = layer_.outputStride;
    const Matrix sums(sums_, columns);
    for (int number = 0; number < digits_; number++) {
      for (size_t i = 0; number && i < kChunk * columns; i++)
        sums_[i] *= 1 << (digitShift(number - 1) - digitShift(number));
      const Matrix x(digit(number), stride_ / 4), weights = layer_.forwardWeights(outputBucket);
      const Matrix start = number ? sums : Matrix(kZeroRow, 0);
      if (2 * layer_.outputs <= kLanes)
        multiplyNarrow(x, weights, start, sums, kChunk, layer_.inputs / 4);
      else
        multiply<Product::bytesByWeights>(x, weights, start, sums, kChunk, columns, layer_.inputs / 4);
    }
    // What an earlier chunk left in the unused rows must not reach any sum.
    std::fill(sums[count_], sums[kChunk], 0);
    transpose(sums, {y, kChunk}, kChunk, columns);
  }

  // The highest digit stands for the whole input.
  void addWeightGradients(Group group, int first) const {
    const int count = exchange_.panel;
    const size_t stride = stride_;
    alignas(64) int32_t pairs[kChunk / 2][128];
    const uint8_t* row = digit(0) + first;
    for (int pair = 0; pair < kChunk / 2; pair++, row += 2 * stride) {
      for (int i = 0; i < count; i += kLanes)
        store(&pairs[pair][i], widenToWords(row + i) | widenToWords(row + stride + i) << 16);
    }
    layer_.addWeightGradients(group, deltas_, pairs[0], first, count);
  }

  // A clipped activation passes no gradient.
  IGN_INLINE static Halves passed(Halves gradients, Halves activations, uint16_t openBelow) {
    return UnsignedHalves(activations - 1) < uint16_t(openBelow - 1) ? gradients : Halves{};
  }

  // Sends the gradients at one panel of the layer's inputs on to the accumulators.
  template <NnueActivationKind Kind, int Vectors>
  void passBack(int outputBucket, int input) const {
    constexpr bool isPairwise = Kind == NnueActivationKind::pairwise;
    const int panel = exchange_.panel, width = width_, perView = layer_.inputs / 2, count = count_;
    const int isOpponent = input / perView, column = input % perView, depth = (layer_.outputs + 1) / 2;
    const int shift = activation_.gradientShift, openBelow = activation_.openBelow;
    // Makes an activation a fraction of 32768.
    const int toFraction = __builtin_clz(activation_.ceiling) - 17;
    const size_t toPartner = exchange_.at(0, width / 2), stride = stride_;
    const Matrix weights = layer_.backwardWeights(outputBucket).from(0, input);
    const uint8_t* clipped = &clipped_[isOpponent * width + column];
    const int32_t *slots = slots_ + isOpponent, *positions = positions_;
    const Gradients::Writer toOwn(gradients_, column, thread_),
        toPartners(gradients_, column + isPairwise * width / 2, thread_);
    const uint8_t* laterActivations = &exchange_.activations[exchange_.at(0, column)];
    const int later = later_;
    const Words start = Words{} + (sparsity_ + (1 << shift >> 1));
    // The sums of a block fill half of the registers.
    constexpr int vectors = 2 * Vectors, rows = (kLanes == 16 ? 16 : 8) / vectors;
    for (int first = 0; first < count; first += rows) {
      for (int j = 0; j < panel; j += Vectors * kStep) {
        Words sums[rows][vectors];
#pragma GCC unroll 16
        for (int i = 0; i < rows * vectors; i++) sums[i / vectors][i % vectors] = start;
        accumulate<Product::halves>(sums, Transposed(&deltas_.pairs[0][first], kChunk), weights.from(0, j), depth);
#pragma GCC unroll 8
        for (int i = 0; i < rows; i++) {
          const int row = first + i;
          if (row >= count) break;
          // The next chunk's activations arrive behind this arithmetic.
          if (row < later && j % 64 == 0) {
            const uint8_t* line = laterActivations + size_t(slots[2 * (kChunk + row)]) * panel + j;
            prefetch(line, 1);
            if (isPairwise) prefetch(line + toPartner, 1);
          }
          Halves atOwn[Vectors], atPartner[Vectors];
#pragma GCC unroll 2
          for (int v = 0; v < Vectors; v++) {
            const uint8_t* activations = clipped + row * stride + j + v * kStep;
            const Halves gradient = narrow(sums[i][2 * v] >> shift, sums[i][2 * v + 1] >> shift);
            const Halves own = widen(activations), partner = isPairwise ? widen(activations + width / 2) : own;
            const bool isClipped = Kind == NnueActivationKind::clipped;
            atOwn[v] = passed(isClipped ? gradient : multiplyFraction(gradient, partner << toFraction), own, openBelow);
            atPartner[v] = passed(multiplyFraction(gradient, own << toFraction), partner, openBelow);
          }
          toOwn.put(atOwn, slots[2 * row], j, positions[row]);
          if (isPairwise) toPartners.put(atPartner, slots[2 * row], j, positions[row]);
        }
      }
    }
  }

  // Squares into one output, as engines do it: x * weight fits 16 bits, and then takes the second x.
  void sumSquares(int outputBucket, int32_t* y) const {
    // With one output, the low half of each word is that input's weight.
    const int32_t* weights = layer_.backwardWeights(outputBucket)[0];
    std::fill_n(y, kChunk, 0);
    for (int i = 0; i < count_; i++) {
      const uint8_t* x = &clipped_[i * stride_];
      Words sums = {};
      for (int j = 0; j < 2 * width_; j += kLanes) {
        const Words activations = widenToWords(x + j);
        sums = dot2(sums, activations, Words(Halves(activations) * load<Halves>(weights + j)));
      }
      for (int lane = 0; lane < kLanes; lane++) y[i] += sums[lane];
    }
  }

  template <int Vectors>
  void backwardSquares(Group group) const {
    const int width = width_, panel = exchange_.panel, openBelow = activation_.openBelow, count = count_;
    const int32_t* weights = layer_.backwardWeights(group.outputBucket)[0];
    int32_t* weightSums = layer_.weightSums(group)[0];
    if (group.isFirstChunk) std::fill_n(weightSums, layer_.inputs, 0);
    for (int input = 0; input < 2 * width; input += panel) {
      const Gradients::Writer writer(gradients_, input % width, thread_);
      const int32_t* slots = slots_ + input / width;
      for (int i = 0; i < count; i++) {
        // The high half of each word multiplies the activation alone.
        const Words delta = Words{} + (uint16_t(deltas_.byOutput[0][i]) | sparsity_ << 16);
        const uint8_t* x = &clipped_[i * stride_];
        const auto gradientsAt = [&](int at) {
          const Halves activations = Halves(widenToWords(x + at));
          // Half a square fits an int16, and 2^-8 of each product keeps a group's sum within 32 bits.
          const Words halfSquares = Words(activations * activations) >> 1;
          store(weightSums + at, load<Words>(weightSums + at) + (dot2(Words{} + 128, delta, halfSquares) >> 8));
          // Dividing by 2^13 leaves about the gradient in real numbers, for x in 255ths and weights in 64ths.
          const Words factors = Words(activations * load<Halves>(weights + at)) | Words(activations) << 16;
          return dot2(Words{} + 4096, delta, factors) >> 13;
        };
        for (int j = 0; j < panel; j += Vectors * kStep) {
          Halves gradients[Vectors];
#pragma GCC unroll 2
          for (int v = 0; v < Vectors; v++) {
            const int at = input + j + v * kStep;
            gradients[v] = passed(narrow(gradientsAt(at), gradientsAt(at + kLanes)), widen(x + at), openBelow);
          }
          writer.put(gradients, slots[2 * i], j, positions_[i]);
        }
      }
    }
  }

  const NnueActivation activation_;
  const Exchange& exchange_;
  const Gradients& gradients_;
  const DenseLayer& layer_;
  const int thread_;
  const int width_;
  const bool pairwise_;
  const int digits_;
  // Whether the layer reads the clipped values as they are.
  const bool isPlain_;
  const size_t stride_;
  Buffer<uint8_t> clipped_, inputs_;

  const int32_t *slots_ = nullptr, *positions_ = nullptr;
  int count_ = 0, later_ = 0, sparsity_ = 0;
  alignas(64) int32_t sums_[kChunk * kMaxOutputs] = {};
  Deltas deltas_ = {};
};
