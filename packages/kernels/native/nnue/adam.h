// Trained values with their Adam state. Values are floats in the net's integer units; gradients are integer sums.

// Within 0.2%, from the float's bits and one Newton step. Unlike the CPU's own estimate it is the same everywhere,
// and unlike a square root and a division it keeps up with memory.
IGN_INLINE float inverseRoot(float x) {
  const int32_t bits = 0x5F375A86 - (load<int32_t>(&x) >> 1);
  const float guess = load<float>(&bits);
  return guess * (1.5f - 0.5f * x * guess * guess);
}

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

  IGN_INLINE void prefetchState(size_t first, int count) const {
    for (const Buffer<float>* part : {&values, &momentum, &variance}) prefetch(&(*part)[first], 4 * count);
  }

  template <class Gradient>
  IGN_INLINE void update(size_t first, int count, const Gradient* __restrict gradients, float rate, float keep) const {
    float* __restrict value = &values[first];
    float* __restrict mean = &momentum[first];
    float* __restrict square = &variance[first];
    const float stride = rate * range.unit, limit = range.limit;
    IGN_NO_OVERLAP
    for (int i = 0; i < count; i++) {
      // The tiny term keeps idle state from decaying into denormals, which are slow and which CPUs treat differently.
      const float gradient = float(gradients[i]) + 1e-12f;
      mean[i] = 0.9f * mean[i] + 0.1f * gradient;
      square[i] = 0.999f * square[i] + 0.001f * (gradient * gradient);
      value[i] = clamp(keep * value[i] - stride * mean[i] * inverseRoot(square[i] + 16.0f), -limit, limit);
    }
  }
};
