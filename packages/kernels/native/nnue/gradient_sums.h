// Adds up the gradients of listed views, for one tile of columns. Each function writes `start` plus that sum to `sums`.
// `start` may be null.

// For int16 that are stored plus 32768, which lets one 32-bit lane add two columns.
template <int Width, class Index>
IGN_INLINE void sumGradients(const int16_t* gradients, size_t stride, const Index* views, int count,
                             const int32_t* start, int32_t* sums) {
  constexpr int step = 2 * kLanes, vectors = std::min(Width / step, 4);
  for (int column = 0; column < Width; column += vectors * step) {
    UnsignedWords both[vectors] = {}, odd[vectors] = {};
    for (int i = 0; i < count; i++) {
      for (int j = 0; j < vectors * step; j += 32)
        __builtin_prefetch(gradients + views[i + kViewsAhead] * stride + column + j);
      const int16_t* row = gradients + views[i] * stride + column;
      for (int v = 0; v < vectors; v++) {
        const UnsignedWords pairs = loadOnce<UnsignedWords>(row + v * step);
        both[v] += pairs;
        odd[v] += pairs >> 16;
      }
    }
    for (int v = 0; v < vectors; v++) {
      Words first, second;
      interleave(Words(both[v] - (odd[v] << 16)) - 32768 * count, Words(odd[v]) - 32768 * count, first, second);
      const int at = column + v * step;
      store(sums + at, start ? load<Words>(start + at) + first : first);
      store(sums + at + kLanes, start ? load<Words>(start + at + kLanes) + second : second);
    }
  }
}

// How many of these views' gradients are sure to add up within 16 bits.
template <int Width>
IGN_INLINE int longestRun(const int16_t* gradients, size_t stride, int views) {
  UnsignedHalves low = UnsignedHalves{} + uint16_t(32768), high = low;
  for (int view = 0; view < views; view++) {
    UnsignedHalves least = load<UnsignedHalves>(gradients + view * stride), most = least;
    for (int column = 2 * kLanes; column < Width; column += 2 * kLanes) {
      const UnsignedHalves values = loadOnce<UnsignedHalves>(gradients + view * stride + column);
      least = values < least ? values : least;
      most = values > most ? values : most;
    }
    low = least < low ? least : low;
    high = most > high ? most : high;
  }
  const UnsignedHalves above = high - uint16_t(32768), below = uint16_t(32768) - low;
  uint16_t sizes[2 * kLanes], largest = 1;
  store(sizes, above > below ? above : below);
  for (const uint16_t size : sizes) largest = size > largest ? size : largest;
  return std::max(1, 32767 / largest);
}

// As sumGradients, with a third of the arithmetic: `run` views at a time are added in 16 bits.
template <int Width>
IGN_INLINE void sumInRuns(const int16_t* gradients, size_t stride, const uint16_t* views, int count, int run,
                          const int32_t* start, int32_t* sums) {
  constexpr int step = 2 * kLanes, vectors = std::min(Width / step, 8);
  for (int column = 0; column < Width; column += vectors * step) {
    const int32_t* before = start ? start : kZeroRow;
    int i = 0;
    do {
      const int length = std::min(run, count - i);
      Halves parts[vectors];
      for (int v = 0; v < vectors; v++) parts[v] = Halves{} + int16_t(32768 * length);
      for (const int end = i + length; i < end; i++) {
        for (int j = 0; j < vectors * step; j += 32)
          __builtin_prefetch(gradients + views[i + kViewsAhead] * stride + column + j);
        const int16_t* row = gradients + views[i] * stride + column;
        for (int v = 0; v < vectors; v++) parts[v] += load<Halves>(row + v * step);
      }
      for (int v = 0; v < vectors; v++) {
        const int at = column + v * step;
        store(sums + at, load<Words>(before + at) + widenHalf<0>(parts[v]));
        store(sums + at + kLanes, load<Words>(before + at + kLanes) + widenHalf<1>(parts[v]));
      }
      before = sums;
    } while (i < count);
  }
}

// For bytes that are stored plus 128, where two vectors of columns share one of int16. `stride` counts those.
template <int Width, class Index>
IGN_INLINE void sumBytes(const int16_t* gradients, size_t stride, const Index* views, int count, const int32_t* start,
                         int32_t* sums) {
  // So many bytes are sure to add up within 16 bits.
  constexpr int run = 256, step = 2 * kLanes, vectors = std::clamp(Width / (2 * step), 1, 4);
  for (int column = 0; column < Width; column += 2 * vectors * step) {
    const int32_t* before = start ? start : kZeroRow;
    const int16_t* first = gradients + column / 2;
    int i = 0;
    do {
      const int length = std::min(run, count - i);
      UnsignedHalves both[vectors] = {}, high[vectors] = {};
      for (const int end = i + length; i < end; i++) {
        for (int j = 0; j < vectors * step; j += 32) __builtin_prefetch(first + views[i + kViewsAhead] * stride + j);
        const int16_t* row = first + views[i] * stride;
        for (int v = 0; v < vectors; v++) {
          const UnsignedHalves bytes = loadOnce<UnsignedHalves>(row + v * step);
          both[v] += bytes;
          high[v] += bytes >> 8;
        }
      }
#pragma GCC unroll 8
      for (int v = 0; v < 2 * vectors; v++) {
        const UnsignedHalves raised = v % 2 ? high[v / 2] : both[v / 2] - (high[v / 2] << 8);
        const Halves part = Halves(raised - uint16_t(128 * length));
        const int at = column + v * step;
        store(sums + at, load<Words>(before + at) + widenHalf<0>(part));
        store(sums + at + kLanes, load<Words>(before + at + kLanes) + widenHalf<1>(part));
      }
      before = sums;
    } while (i < count);
  }
}
