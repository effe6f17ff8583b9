// Trained values with their optimiser's state. Values are floats in the net's integer units; gradients are integer
// sums.

// For each lane, or for one float. Within 0.2%, from the float's bits and one Newton step. Unlike the CPU's own
// estimate it is the same everywhere, and unlike a square root and a division it keeps up with memory.
template <class Real>
IGN_INLINE Real inverseRoot(Real x) {
  using Bits = std::conditional_t<std::is_same_v<Real, float>, int32_t, Words>;
  const Bits bits = 0x5F375A86 - (load<Bits>(&x) >> 1);
  const Real guess = load<Real>(&bits);
  return guess * (1.5f - 0.5f * x * guess * guess);
}

// Keeps idle state from decaying into denormals, which are slow and which CPUs treat differently.
constexpr float kTiny = 1e-12f;
// Of Adam's epsilon, in the unit of the summed gradients.
constexpr float kEpsilonSquared = 16;

// One step's rule for one tensor.
struct Adam : NnueUpdate {
  float beta1, gain1, beta2, gain2;
  int32_t momentumRounding, varianceRounding;

  template <class Real>
  IGN_INLINE void advance(Real gradient, Real& value, Real& mean, Real& square) const {
    gradient += kTiny;
    mean = beta1 * mean + gain1 * gradient;
    square = beta2 * square + gain2 * (gradient * gradient);
    value = clamp(keep * value - stride * mean * inverseRoot(square + kEpsilonSquared), Real{} - limit, Real{} + limit);
  }

  template <class Real>
  IGN_INLINE void update(Real gradient, float* values, float* momentum, float* variance) const {
    Real value = load<Real>(values), mean = load<Real>(momentum), square = load<Real>(variance);
    advance(gradient, value, mean, square);
    store(momentum, mean);
    store(variance, square);
    store(values, value);
  }

  // Both moments share a word: the top 13 bits of the momentum's float, and 19 of the variance's, which has no sign.
  // That leaves each enough digits to decay, and the word a finite float.
  IGN_INLINE void updatePacked(Floats gradient, float* values, float* moments) const {
    const Words packed = load<Words>(moments);
    Floats value = load<Floats>(values), mean = Floats(packed & ~0x7FFFF), square = Floats((packed & 0x7FFFF) << 12);
    advance(gradient, value, mean, square);
    store(moments, ((Words(mean) + momentumRounding) & ~0x7FFFF) | (Words(square) + varianceRounding) >> 12);
    store(values, value);
  }
};

// Tables whose step waits on memory are packed. Their panels are a multiple of 16 wide.
enum class Moments { apart, packed };

class Parameter {
 public:
  std::string name;
  size_t rows, columns, panel;
  Buffer<float> values;
  // By row, the decay that it has missed since it was last touched. Empty unless its table asks for it.
  Buffer<float> pending;
  Adam adam = {};

  Parameter(std::string name, size_t rows, size_t columns, size_t panel, bool hasSlowWeights,
            Moments moments = Moments::apart)
      : name(name),
        rows(rows),
        columns(columns),
        panel(panel),
        values(rows * columns),
        isPacked_(moments == Moments::packed),
        momentum_(values.size()),
        variance_(isPacked_ ? 0 : values.size()),
        slow_(hasSlowWeights ? values.size() : 0) {}

  size_t at(size_t row, size_t column) const { return (column / panel * rows + row) * panel + column % panel; }

  void list(std::vector<NnueTensor>& tensors) const {
    tensors.push_back({name, values.data(), rows, columns, panel, true});
    tensors.push_back({name + (isPacked_ ? ".moments" : ".momentum"), momentum_.data(), rows, columns, panel});
    if (variance_.size()) tensors.push_back({name + ".variance", variance_.data(), rows, columns, panel});
    if (slow_.size()) tensors.push_back({name + ".slow", slow_.data(), rows, columns, panel});
  }

  void beginStep(const NnueStep& step) {
    adam = {step.updates.at(name), float(step.beta1),     float(1 - step.beta1), float(step.beta2),
            float(1 - step.beta2), step.momentumRounding, step.varianceRounding};
  }

  // `missed` is the values' pending decay. Meanwhile asks the cache for the state from `later` on, a line at a time:
  // the CPU drops a burst of such requests.
  template <class Gradient>
  IGN_INLINE void update(size_t first, int count, const Gradient* gradients, float missed = 1, size_t later = 0) const {
    using Gradients = std::conditional_t<std::is_same_v<Gradient, float>, Floats, Words>;
    const auto gradientAt = [&](int i) { return __builtin_convertvector(load<Gradients>(gradients + i), Floats); };
    Adam rule = adam;
    rule.keep *= missed;
    float *value = values.data(), *mean = momentum_.data(), *square = variance_.data();
    if (isPacked_) {
      for (int i = 0; i < count; i += kLanes) {
        if (i % 16 == 0) prefetch(value + later + i, 1), prefetch(mean + later + i, 1);
        rule.updatePacked(gradientAt(i), value + first + i, mean + first + i);
      }
      return;
    }
    int line = 0;
    for (; line + 16 <= count; line += 16) {
      if (later)
        prefetch(value + later + line, 1), prefetch(mean + later + line, 1), prefetch(square + later + line, 1);
#pragma GCC unroll 4
      for (int i = line; i < line + 16; i += kLanes)
        rule.update(gradientAt(i), value + first + i, mean + first + i, square + first + i);
    }
    IGN_NO_OVERLAP
    for (int i = line; i < count; i++)
      rule.update(float(gradients[i]), value + first + i, mean + first + i, square + first + i);
  }

  int lookaheadJobs() const { return slow_.size() ? (rows + kLookaheadRows - 1) / kLookaheadRows : 0; }

  void lookAhead(int job, float share) const {
    const size_t first = size_t(job) * kLookaheadRows, end = std::min(rows, first + kLookaheadRows), count = panel;
    for (size_t column = 0; column < columns; column += count) {
      float* __restrict value = &values[at(first, column)], * __restrict slow = &slow_[at(first, column)];
      for (size_t row = first; row < end; row++, value += count, slow += count) {
        const float missed = pending.size() ? pending[row] : 1;
        for (size_t i = 0; i < count; i++) value[i] = slow[i] += share * (value[i] * missed - slow[i] + kTiny);
      }
    }
    if (pending.size()) std::fill(&pending[first], pending.data() + end, 1.0f);
  }

 private:
  static constexpr size_t kLookaheadRows = 256;

  bool isPacked_;
  // Packed moments lie in the first.
  Buffer<float> momentum_, variance_, slow_;
};

using Parameters = std::vector<Parameter*>;
