// A dense layer's weights, or its biases, for every stack. A value is own + shared.
class StackedValues {
 public:
  StackedValues(int stacks, int rows, int columns, NnueRange range)
      : stacks_(stacks),
        size_(size_t(rows) * columns),
        own_(stacks * rows, columns, columns, range),
        shared_(stacks > 1 ? rows : 0, columns, columns, range) {}

  void list(const std::string& name, std::vector<NnueTensor>& tensors) const {
    own_.list(name + ".own", tensors);
    shared_.list(name + ".shared", tensors);
  }

  IGN_INLINE void fold(int stack, size_t first, int count, float* __restrict to) const {
    const float* own = &own_.values[stack * size_ + first];
    const float* shared = stacks_ > 1 ? &shared_.values[first] : nullptr;
    for (int i = 0; i < count; i++) to[i] = shared ? own[i] + shared[i] : own[i];
  }

  // Updates `count` values from `first` in every stack. Groups are added as floats, so always in their order.
  template <class Sum>
  void learn(size_t first, int count, const Sum* groupSums, size_t groupStride, const std::vector<Span>& groups,
             float rate, float keep) const {
    float ofStack[8192], ofAll[8192];
    std::fill_n(ofAll, count, 0.0f);
    size_t group = 0;
    for (int stack = 0; stack < stacks_; stack++) {
      std::fill_n(ofStack, count, 0.0f);
      for (; group < groups.size() && groups[group].owner == stack; group++) {
        const Sum* sums = groupSums + group * groupStride + first;
        for (int i = 0; i < count; i++) ofStack[i] += float(sums[i]);
      }
      own_.update(stack * size_ + first, count, ofStack, rate, keep);
      for (int i = 0; i < count; i++) ofAll[i] += ofStack[i];
    }
    if (stacks_ == 1) return;
    shared_.update(first, count, ofAll, rate, keep);
    const float limit = own_.range.limit, *common = &shared_.values[first];
    for (int stack = 0; stack < stacks_; stack++) {
      float* values = &own_.values[stack * size_ + first];
      for (int i = 0; i < count; i++) values[i] = clamp(values[i], -limit - common[i], limit - common[i]);
    }
  }

 private:
  const int stacks_;
  const size_t size_;
  Parameter own_, shared_;
};
