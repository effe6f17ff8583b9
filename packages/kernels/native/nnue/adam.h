// Trained values with their Adam state. Values are floats in the net's integer units; gradients are integer sums.

// For each lane, or for one float. Within 0.2%, from the float's bits and one Newton step. Unlike the CPU's own
// estimate it is the same everywhere, and unlike a square root and a division it keeps up with memory.
template <class Real>
IGN_INLINE Real inverseRoot(Real x) {
  using Bits = std::conditional_t<std::is_same_v<Real, float>, int32_t, Words>;
  const Bits bits = 0x5F375A86 - (load<Bits>(&x) >> 1);
  const Real guess = load<Real>(&bits);
  return guess * (1.5f - 0.5f * x * guess * guess);
}

struct Adam {
  float stride, keep, limit;

  template <class Real>
  IGN_INLINE void advance(Real gradient, Real& value, Real& mean, Real& square) const {
    // The tiny term keeps idle state from decaying into denormals, which are slow and which CPUs treat differently.
    gradient += 1e-12f;
    mean = 0.9f * mean + 0.1f * gradient;
    square = 0.999f * square + 0.001f * (gradient * gradient);
    value = clamp(keep * value - stride * mean * inverseRoot(square + 16.0f), Real{} - limit, Real{} + limit);
  }

  template <class Real>
  IGN_INLINE void update(Real gradient, float* values, float* momentum, float* variance) const {
    Real value = load<Real>(values), mean = load<Real>(momentum), square = load<Real>(variance);
    advance(gradient, value, mean, square);
    store(momentum, mean);
    store(variance, square);
    store(values, value);
  }
};

struct Parameter {
  Buffer<float> values, momentum, variance;
  size_t rows, columns, panel;
  NnueRange range;

  Parameter(size_t rows, size_t columns, size_t panel, NnueRange range)
      : values(rows * columns),
        momentum(rows * columns),
        variance(rows * columns),
        rows(rows),
        columns(columns),
        panel(panel),
        range(range) {}

  size_t at(size_t row, size_t column) const { return (column / panel * rows + row) * panel + column % panel; }

  void list(const std::string& name, std::vector<NnueTensor>& tensors) const {
    if (rows == 0) return;
    tensors.push_back({name, values.data(), rows, columns, panel});
    tensors.push_back({name + ".momentum", momentum.data(), rows, columns, panel});
    tensors.push_back({name + ".variance", variance.data(), rows, columns, panel});
  }

  // Meanwhile asks the cache for the state from `later` on, a line at a time: the CPU drops a burst of such requests.
  template <class Gradient>
  IGN_INLINE void update(size_t first, int count, const Gradient* gradients, float rate, float keep,
                         size_t later = 0) const {
    using Gradients = std::conditional_t<std::is_same_v<Gradient, float>, Floats, Words>;
    const Adam adam{rate * range.unit, keep, range.limit};
    float *value = values.data(), *mean = momentum.data(), *square = variance.data();
    int line = 0;
    for (; line + 16 <= count; line += 16) {
      if (later)
        prefetch(value + later + line, 1), prefetch(mean + later + line, 1), prefetch(square + later + line, 1);
#pragma GCC unroll 4
      for (int i = line; i < line + 16; i += kLanes) {
        const Floats gradient = __builtin_convertvector(load<Gradients>(gradients + i), Floats);
        adam.update(gradient, value + first + i, mean + first + i, square + first + i);
      }
    }
    IGN_NO_OVERLAP
    for (int i = line; i < count; i++)
      adam.update(float(gradients[i]), value + first + i, mean + first + i, square + first + i);
  }
};

// For tables whose step waits on memory. Both moments share a word: the top 13 bits of the momentum's float, and 19 of
// the variance's, which has no sign. That leaves each enough digits to decay, and the word a finite float.
struct PackedParameter {
  Buffer<float> values, moments;
  size_t rows, columns, panel;
  NnueRange range;

  PackedParameter(size_t rows, size_t columns, size_t panel, NnueRange range)
      : values(rows * columns), moments(rows * columns), rows(rows), columns(columns), panel(panel), range(range) {}

  // `column` is the first of a panel.
  size_t at(size_t row, size_t column) const { return column * rows + row * panel; }

  void list(const std::string& name, std::vector<NnueTensor>& tensors) const {
    tensors.push_back({name, values.data(), rows, columns, panel});
    tensors.push_back({name + ".moments", moments.data(), rows, columns, panel});
  }

  // As Parameter's, for a multiple of 16 values.
  IGN_INLINE void update(size_t first, int count, const int32_t* gradients, float rate, float keep,
                         size_t later) const {
    const Adam adam{rate * range.unit, keep, range.limit};
    float *valueAt = &values[first], *momentsAt = &moments[first];
    const ptrdiff_t ahead = later - first;
    for (int i = 0; i < count; i += kLanes) {
      if (i % 16 == 0) prefetch(valueAt + ahead + i, 1), prefetch(momentsAt + ahead + i, 1);
      const Words packed = load<Words>(momentsAt + i);
      Floats value = load<Floats>(valueAt + i), mean = Floats(packed & ~0x7FFFF),
             square = Floats((packed & 0x7FFFF) << 12);
      adam.advance(__builtin_convertvector(load<Words>(gradients + i), Floats), value, mean, square);
      store(momentsAt + i, ((Words(mean) + 0x40000) & ~0x7FFFF) | (Words(square) + 0x800) >> 12);
      store(valueAt + i, value);
    }
  }
};
