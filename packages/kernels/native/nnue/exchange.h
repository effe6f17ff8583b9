struct PsqtGradient {
  int16_t value, outputBucket;
};

// What the input layer and the head pass each other, in panels of columns so that a tile is contiguous.
struct Exchange {
  int panel;
  size_t views;
  Buffer<uint8_t> activations;
  // By view: the sum of its output bucket's PSQT column, and the gradient at that sum.
  Buffer<int32_t> psqtSums;
  Buffer<PsqtGradient> psqtGradients;

  Exchange(const NnuePlan& plan, int capacity)
      : panel(std::gcd(128, plan.activation.kind == NnueActivationKind::pairwise ? plan.width / 2 : plan.width)),
        // The odd count keeps one view's panels out of the same cache set.
        views(2 * capacity + 1),
        activations(views * plan.width),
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
