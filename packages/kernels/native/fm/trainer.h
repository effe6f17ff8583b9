// A training step of the factorization machine, in two rounds of jobs. First, chunks of samples find their rows, their
// value and one "signal" each: the error times the ply's curves and times the sum of the latent rows. A row's gradient
// is just the sum of the signals of the samples that selected it. So then each shape, whose slots no other shape
// touches, adds those up in sample order in a small dense buffer and updates its rows. No thread shares a sum.

#include "lanes.h"

// kWidth is the latent width, padded to a multiple of 16 with lanes that stay zero.
template <int kWidth>
class FmTrainerOf : public FmTrainer {
  static constexpr int kStride = kFmCurves + kWidth;
  static constexpr int kLinear = kFmCurves / kLanes, kVectors = kStride / kLanes;
  static constexpr int kChunk = 128, kTile = 16;
  // How many rows ahead of its update a row is fetched.
  static constexpr int kAhead = 12;
  // Added to a row's mean squared gradient, so that a tiny first gradient does not make a huge step.
  static constexpr float kDamping = 1e-8f;

  struct Scratch {
    // By slot within the shape: its place in `touched` and `gradients`, or 0 for none. Place 0 is never used.
    Buffer<int32_t> places, touched;
    Buffer<float> gradients, errors;
  };

 public:
  FmTrainerOf(const FmLayout& layout, FmState& state, int capacity, int threads)
      : layout_(layout), state_(state), pickStride_((capacity | (kChunk - 1)) + 17), picks_(size_t(layout.patterns) * pickStride_),
        signals_(size_t(capacity) * kStride), errors_(capacity), losses_(capacity / kChunk + 1), pool_(threads) {
    for (int order = 0; order < kFmOrders; order++) {
      for (int lane = 0; lane < 16; lane++) {
        const int from = (lane & 8) + layout.laneOrders[8 * order + lane % 8];
        orders_[order].from[lane] = from;
        inverses_[order].from[from] = lane;
      }
    }
    size_t most = 0;
    for (int shape = 0; shape < shapes(); shape++) most = std::max<size_t>(most, layout.shapeSlots[shape + 1] - layout.shapeSlots[shape]);
    for (int thread = 0; thread < threads; thread++) {
      scratch_.push_back({Buffer<int32_t>(most), Buffer<int32_t>(most + 2 + kAhead), Buffer<float>((most + 1) * kStride),
                          Buffer<float>(most + 1)});
    }
  }

  double run(const FmSample* samples, int count, float scoreWeight, const FmStep* step, float* values) override {
    const int chunks = (count + kChunk - 1) / kChunk;
    pool_.run("pick rows", chunks, [&](int chunk, int) {
      const int end = std::min(count, (chunk + 1) * kChunk);
      for (int first = chunk * kChunk; first < end; first += kTile) pick(samples + first, first, std::min(kTile, end - first));
    });
    pool_.run("forward", chunks, [&](int chunk, int) {
      const int first = chunk * kChunk, end = std::min(count, first + kChunk);
      double loss = 0;
      for (int i = first; i < end; i++) loss += forward(samples[i], i, scoreWeight, step ? step->standalone : 0, values[i]);
      losses_[chunk] = loss;
    });
    if (step) {
      pool_.run("learn", shapes(), [&](int shape, int thread) {
        if (layout_.hasLatents[layout_.shapePatterns[shape]]) learn<kStride>(shape, count, *step, scratch_[thread]);
        else learn<kFmCurves>(shape, count, *step, scratch_[thread]);
      });
    }
    return std::accumulate(losses_.begin(), losses_.begin() + chunks, 0.0);
  }

 private:
  int shapes() const { return int(layout_.shapeSlots.size()) - 1; }

  // A pick is a slot times 8 plus the number of a lane order.
  void pick(const FmSample* samples, int first, int count) {
    typedef uint16_t Codes __attribute__((vector_size(IGN_VECTOR_BYTES < 32 ? 16 : 32)));
    constexpr int kEach = sizeof(Codes) / 2;
    uint16_t codes[kTile][kFmMaxPatterns] = {};
    const uint16_t* nibbleCodes = layout_.nibbleCodes.data();
    for (int number = 0; number < count; number++) {
      Codes sums[kFmMaxPatterns / kEach] = {};
#pragma GCC unroll 32
      for (int nibble = 0; nibble < kFmNibbles; nibble++) {
        const int value = samples[number].bits[nibble / 8] >> (nibble % 8 * 4) & 15;
        const uint16_t* adds = nibbleCodes + (16 * nibble + value) * kFmMaxPatterns;
        for (int part = 0; part < kFmMaxPatterns / kEach; part++) sums[part] += load<Codes>(adds + part * kEach);
      }
      for (int part = 0; part < kFmMaxPatterns / kEach; part++) store(codes[number] + part * kEach, sums[part]);
    }
    for (int pattern = 0; pattern < layout_.patterns; pattern++) {
      const int32_t* entries = &layout_.entries[layout_.firstEntries[pattern]];
      const int straight = layout_.orderNumbers[2 * pattern], mirrored = layout_.orderNumbers[2 * pattern + 1];
      int32_t* picks = &picks_[pattern * pickStride_ + first];
      for (int start = 0; start < kTile; start += kLanes) {
        Words found;
        for (int i = 0; i < kLanes; i++) found[i] = entries[codes[start + i][pattern]];
        store(picks + start, (found >> 1 << 3) + straight + (found & 1) * (mirrored - straight));
      }
    }
  }

  // Gives the squared error, and leaves the sample's signal.
  float forward(const FmSample& sample, int number, float scoreWeight, float standalone, float& value) {
    Floats sums[kVectors] = {}, terms[kVectors] = {};
    const int32_t* picks = &picks_[number];
    for (int pattern = 0; pattern < layout_.patterns; pattern++) {
      const int pick = picks[pattern * pickStride_];
      const float* next = &state_.rows[size_t(picks[pattern * pickStride_ + 1] >> 3) * kStride];
      prefetch(next, kFmCurves * sizeof(float));
      const float* row = &state_.rows[size_t(pick >> 3) * kStride];
      for (int i = 0; i < kLinear; i++) sums[i] += load<Floats>(row + i * kLanes);
      if (!layout_.hasLatents[pattern]) continue;
      prefetch(next + kFmCurves, kWidth * sizeof(float));
      for (int i = kLinear; i < kVectors; i++) {
        const Floats latent = loadInOrder(row, i * kLanes, orders_[pick & 7]);
        terms[i] += sums[i] * latent;
        sums[i] += latent;
      }
    }
    for (int i = 0; i < kLinear; i++) {
      const Floats curves = load<Floats>(&layout_.curves[sample.phase * kFmCurves + i * kLanes]);
      terms[i] = sums[i] * curves;
      sums[i] = curves;
    }
    value = sumLanes<kStride>(terms);
    if (!layout_.base.empty()) {
      const int16_t* block = &layout_.base[size_t(sample.phase) * (layout_.slots + 1)];
      int32_t base = block[layout_.slots];
      for (int pattern = 0; pattern < layout_.patterns; pattern++) base += block[picks[pattern * pickStride_] >> 3];
      value += base / 128.0f;
    }
    const float error = value - (scoreWeight * (sample.score / 128.0f) + (1 - scoreWeight) * sample.result);
    const float linearError = standalone ? error - standalone * sumLanes<kWidth>(terms + kLinear) : error;
    for (int i = 0; i < kVectors; i++) store(&signals_[size_t(number) * kStride + i * kLanes], (i < kLinear ? linearError : error) * sums[i]);
    errors_[number] = error;
    return error * error;
  }

  // kUsed is the number of a row's lanes that the shape has.
  template <int kUsed>
  void learn(int shape, int count, const FmStep& step, Scratch& scratch) {
    const int firstSlot = layout_.shapeSlots[shape], slots = layout_.shapeSlots[shape + 1] - firstSlot;
    const int32_t* picks = &picks_[layout_.shapePatterns[shape] * pickStride_];
    const int patterns = layout_.shapePatterns[shape + 1] - layout_.shapePatterns[shape];
    const size_t stride = pickStride_;
    int32_t *places = scratch.places.data(), *touched = scratch.touched.data();
    float *gradients = scratch.gradients.data(), *errors = scratch.errors.data();
    int next = 1;
    for (int number = 0; number < count; number++) {
      alignas(64) float signal[kUsed];
      const float error = errors_[number];
      for (int i = 0; i < kUsed; i += kLanes) store(signal + i, load<Floats>(&signals_[size_t(number) * kStride + i]));
      for (int pattern = 0; pattern < patterns; pattern++) {
        const int pick = picks[pattern * stride + number];
        const int slot = int(std::min<uint32_t>((pick >> 3) - firstSlot, slots - 1));
        // Whether a slot is new is too hard to predict for a branch.
        const int isNew = places[slot] == 0, place = places[slot] | (next & -isNew);
        places[slot] = place;
        touched[next] = slot;
        next += isNew;
        float* gradient = gradients + size_t(place) * kUsed;
        if constexpr (kUsed > kFmCurves) errors[place] += error;
        for (int i = 0; i < kUsed; i += kLanes) {
          store(gradient + i, load<Floats>(gradient + i) + (i < kFmCurves ? load<Floats>(signal + i) : loadInOrder(signal, i, inverses_[pick & 7])));
        }
      }
    }
    for (int place = 1; place < next; place++) {
      const size_t ahead = firstSlot + touched[std::min(place + kAhead, next - 1)];
      prefetch(&state_.rows[ahead * kStride], kUsed * sizeof(float));
      __builtin_prefetch(&state_.squares[2 * ahead]);
      __builtin_prefetch(&state_.lastSteps[ahead]);
      update<kUsed>(firstSlot + touched[place], gradients + size_t(place) * kUsed, errors[place], 1.0f / count, step);
      errors[place] = 0;
      places[touched[place]] = 0;
    }
  }

  // Also clears `summed` for the next batch.
  template <int kUsed>
  IGN_INLINE void update(int slot, float* summed, float errors, float perSample, const FmStep& step) {
    float* row = &state_.rows[size_t(slot) * kStride];
    Floats values[kVectors], gradients[kVectors], squares[kVectors];
    for (int i = 0; i < kUsed / kLanes; i++) {
      values[i] = load<Floats>(row + i * kLanes);
      gradients[i] = load<Floats>(summed + i * kLanes);
      // A row is not paired with itself.
      if (i >= kLinear) gradients[i] -= errors * values[i];
      gradients[i] *= perSample;
      squares[i] = gradients[i] * gradients[i];
      store(summed + i * kLanes, Floats{});
    }
    const float idle = float(step.step - state_.lastSteps[slot]), perStep = 1.0f / step.step;
    state_.lastSteps[slot] = step.step;

    float* totals = &state_.squares[2 * size_t(slot)];
    const float linearRate = step.linearRate / __builtin_sqrtf((totals[0] += sumLanes<kFmCurves>(squares)) * perStep + kDamping);
    const float linearKeep = 1 / (1 + linearRate * step.linearPenalty * idle);
    for (int i = 0; i < kLinear; i++) store(row + i * kLanes, (values[i] - linearRate * gradients[i]) * linearKeep);
    if constexpr (kUsed > kFmCurves) {
      const float rate = step.latentRate / __builtin_sqrtf((totals[1] += sumLanes<kWidth>(squares + kLinear)) * perStep + kDamping);
      const float keep = 1 / (1 + rate * step.latentPenalty * idle);
      for (int i = kLinear; i < kVectors; i++) {
        store(row + i * kLanes, clamp((values[i] - rate * gradients[i]) * keep, Floats{} - 1, Floats{} + 127.0f / 128));
      }
      if (layout_.stabilisers[slot] > 1) symmetrise(row, layout_.stabilisers[slot]);
    }
  }

  // Replaces the latent vector by its mean over the orders that must leave it unchanged.
  void symmetrise(float* row, unsigned orders) const {
    Floats sums[kVectors] = {};
    for (unsigned left = orders; left; left &= left - 1) {
      for (int i = kLinear; i < kVectors; i++) sums[i] += loadInOrder(row, i * kLanes, orders_[__builtin_ctz(left)]);
    }
    for (int i = kLinear; i < kVectors; i++) store(row + i * kLanes, sums[i] * (1.0f / __builtin_popcount(orders)));
  }

  const FmLayout& layout_;
  FmState& state_;
  LaneOrder orders_[kFmOrders] = {}, inverses_[kFmOrders] = {};
  // Picks lie pattern by pattern. An odd number of cache lines apart, they do not compete for one cache set.
  const size_t pickStride_;
  Buffer<int32_t> picks_;
  Buffer<float> signals_, errors_;
  std::vector<double> losses_;
  std::vector<Scratch> scratch_;
  Pool pool_;
};

std::unique_ptr<FmTrainer> createFmTrainer(const FmLayout& layout, FmState& state, int capacity, int threads) {
  switch (layout.stride - kFmCurves) {
    case 0: return std::make_unique<FmTrainerOf<0>>(layout, state, capacity, threads);
    case 16: return std::make_unique<FmTrainerOf<16>>(layout, state, capacity, threads);
    case 32: return std::make_unique<FmTrainerOf<32>>(layout, state, capacity, threads);
    case 48: return std::make_unique<FmTrainerOf<48>>(layout, state, capacity, threads);
    default: return std::make_unique<FmTrainerOf<64>>(layout, state, capacity, threads);
  }
}
