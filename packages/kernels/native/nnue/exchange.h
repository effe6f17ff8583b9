struct PsqtGradient {
  int16_t value, outputBucket;
};

// What the input layer and the head pass each other, in panels of columns so that a tile is contiguous.
struct Exchange {
  int panel;
  size_t views;
  Buffer<uint8_t> activations;
  // Stored plus 32768, which lets sumGradients add two columns in one 32-bit lane.
  Buffer<int16_t> gradients;
  // By view: the sum of its output bucket's PSQT column, and the gradient at that sum.
  Buffer<int32_t> psqtSums;
  Buffer<PsqtGradient> psqtGradients;

  Exchange(const NnuePlan& plan, int capacity)
      : panel(std::gcd(128, plan.activation.kind == NnueActivationKind::pairwise ? plan.width / 2 : plan.width)),
        // The odd count keeps one view's panels out of the same cache set.
        views(2 * capacity + 1),
        activations(views * plan.width),
        gradients(views * plan.width),
        psqtSums(views),
        psqtGradients(views) {}

  size_t at(size_t view, int column) const { return (column / panel * views + view) * panel + column % panel; }
};

// Calls work(width) with the width of a tile as a constant.
template <class Work>
IGN_INLINE void withWidth(int width, Work work) {
  width == 128  ? work(std::integral_constant<int, 128>())
  : width == 64 ? work(std::integral_constant<int, 64>())
                : work(std::integral_constant<int, 32>());
}

// How many rows ahead Adam asks the cache for their state.
constexpr int kRowsAhead = 6;

// The entry `distance` after number `i`, or else the last.
template <class Entry>
IGN_INLINE const Entry& ahead(const std::vector<Entry>& list, size_t i, size_t distance) {
  return list[std::min(i + distance, list.size() - 1)];
}

// Writes `start` plus the gradients of the listed views to `sums`. `start` may be null.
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
