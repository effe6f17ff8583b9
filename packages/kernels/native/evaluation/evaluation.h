// A quantised net's value for one position at a time. Each view keeps an accumulator for every king bucket, with the
// pieces that it stands for, and adds and takes away only the rows by which the next position differs.

class IncrementalEvaluation final : public Evaluation {
 public:
  explicit IncrementalEvaluation(EvaluationNet net) : net_(std::move(net)), values_(128 * net_.width) {
    for (int view = 0; view < 128; view++) {
      int first = view & 64;
      while (net_.anchorRows[first] != net_.anchorRows[view] || net_.anchorMasks[first] != net_.anchorMasks[view]) first++;
      slotOf_[view] = first;
      slots_[view].values = &values_[view * net_.width];
      std::copy_n(net_.bias.data(), net_.width, slots_[view].values);
    }
    for (int i = 0; i < 32; i++) inputPieces_[i >> 4] |= (net_.planes[i] >= 0) << (i & 15);
    const EvaluationLayer& first = net_.layers[0];
    for (int i = 0; i < net_.stacks * first.inputs; i++) weightSums_[i / first.inputs] += first.weights[i];
    for (size_t i = 0; i < net_.layers.size(); i++) inputs_[i] = Buffer<int16_t>(net_.layers[i].inputs);
  }

  int32_t evaluate(const uint32_t* position) override {
    uint64_t pieces[16], occupied = 0;
    for (int i = 0; i < 16; i++) occupied |= pieces[i] = position[i] | uint64_t(position[16 + i]) << 32;
    const int side = position[32] & 1;
    const Slot& us = update(side, pieces);
    const Slot& them = update(side ^ 1, pieces);
    const int stack = net_.stackOfCount[std::min(__builtin_popcountll(occupied), 32)];
    if (net_.activation == NnueActivation::squared) return squared(us.values, them.values, stack);
    return stacked(us.values, them.values, stack) + (us.psqt[stack] - them.psqt[stack]) / 2;
  }

 private:
  static constexpr int kHalves = 2 * kLanes;

  struct Slot {
    uint64_t pieces[16] = {};
    int32_t psqt[32] = {};
    int16_t* values = nullptr;
  };

  static IGN_INLINE int32_t total(Words lanes) {
    int32_t values[kLanes], sum = 0;
    store(values, lanes);
    for (const int32_t value : values) sum += value;
    return sum;
  }

  static IGN_INLINE Halves clipped(const int16_t* values, int16_t ceiling) {
    return clamp(load<Halves>(values), Halves{}, Halves{} + ceiling);
  }

  // A square fits 16 signed bits once 32768 is taken off; the sum of the weights puts that back.
  static IGN_INLINE Words loweredSquare(Halves value) { return (Words)((value * value) ^ int16_t(-32768)); }

  const Slot& update(int colour, const uint64_t* pieces) {
    const int view = 64 * colour + __builtin_ctzll(pieces[net_.anchors[colour]] | 1ull << 63);
    const int width = net_.width, stacks = net_.psqt.size() ? net_.stacks : 0, mask = net_.anchorMasks[view];
    Slot& slot = slots_[slotOf_[view]];
    int16_t* const values = slot.values;
    // Listing the pieces that moved first spares a branch, hard to predict, on each that did not.
    unsigned moved = 0;
    for (int piece = 0; piece < 16; piece++) moved |= (pieces[piece] != slot.pieces[piece]) << piece;
    for (moved &= inputPieces_[colour]; moved; moved &= moved - 1) {
      const int piece = __builtin_ctz(moved), plane = net_.anchorRows[view] + 64 * net_.planes[16 * colour + piece];
      for (uint64_t squares = pieces[piece] ^ slot.pieces[piece]; squares; squares &= squares - 1) {
        const int square = __builtin_ctzll(squares);
        const size_t row = plane + (square ^ mask);
        const int16_t sign = 2 * (pieces[piece] >> square & 1) - 1;
        const int16_t* weights = &net_.rows[row * width];
        for (int i = 0; i < width; i += kHalves) store(values + i, load<Halves>(values + i) + load<Halves>(weights + i) * sign);
        for (int i = 0; i < stacks; i++) slot.psqt[i] += sign * net_.psqt[row * stacks + i];
      }
      slot.pieces[piece] = pieces[piece];
    }
    return slot;
  }

  int32_t squared(const int16_t* us, const int16_t* them, int stack) const {
    const int width = net_.width;
    const int16_t* weights = &net_.layers[0].weights[2 * stack * width];
    Words sum = {};
    for (int i = 0; i < width; i += kHalves) {
      sum = dot2(sum, loweredSquare(clipped(us + i, 255)), load<Words>(weights + i));
      sum = dot2(sum, loweredSquare(clipped(them + i, 255)), load<Words>(weights + width + i));
    }
    return (total(sum) + 32768 * weightSums_[stack]) / 255 + net_.layers[0].biases[stack];
  }

  int32_t stacked(const int16_t* us, const int16_t* them, int stack) {
    const bool pairwise = net_.activation == NnueActivation::pairwise;
    const int half = net_.layers[0].inputs / 2, hidden = net_.layers[0].outputs - pairwise;
    for (int view = 0; view < 2; view++) {
      const int16_t* values = view ? them : us;
      for (int i = 0; i < half; i += kHalves) {
        const Halves value = clipped(values + i, 127);
        store(&inputs_[0][view * half + i], pairwise ? (value * clipped(values + half + i, 127)) >> 7 : value);
      }
    }
    for (int i = 0; i < hidden; i++) {
      const int64_t sum = neuron(0, stack, i);
      if (pairwise) inputs_[1][i] = std::min<int64_t>(sum * sum >> 19, 127);
      inputs_[1][pairwise ? hidden + i : i] = clamp<int64_t>(sum >> 6, 0, 127);
    }
    for (int i = 0; i < net_.layers[1].outputs; i++) inputs_[2][i] = clamp(neuron(1, stack, i) >> 6, 0, 127);
    return neuron(2, stack, 0) + (pairwise ? int32_t(int64_t(neuron(0, stack, hidden)) * 9600 / 8128) : 0);
  }

  IGN_INLINE int32_t neuron(int number, int stack, int output) const {
    const EvaluationLayer& layer = net_.layers[number];
    const int row = stack * layer.outputs + output;
    const int16_t *inputs = inputs_[number].data(), *weights = &layer.weights[size_t(row) * layer.inputs];
    Words sum = {};
    for (int i = 0; i < layer.inputs; i += kHalves) sum = dot2(sum, load<Words>(inputs + i), load<Words>(weights + i));
    return total(sum) + layer.biases[row];
  }

  const EvaluationNet net_;
  Buffer<int16_t> values_, inputs_[3];
  Slot slots_[128];
  uint8_t slotOf_[128];
  unsigned inputPieces_[2] = {};
  int32_t weightSums_[32] = {};
};

std::unique_ptr<Evaluation> createEvaluation(EvaluationNet net) { return std::make_unique<IncrementalEvaluation>(std::move(net)); }
