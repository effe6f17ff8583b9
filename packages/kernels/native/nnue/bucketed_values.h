// A dense layer's weights, or its biases, for every output bucket. A value is own + shared.
class BucketedValues {
 public:
  BucketedValues(const NnuePlan& plan, const std::string& name, int rows, int columns)
      : outputBuckets_(plan.outputBuckets),
        size_(size_t(rows) * columns),
        own_(name + ".own", outputBuckets_ * rows, columns, columns, plan.hasSlowWeights),
        shared_(name + ".shared", outputBuckets_ > 1 ? rows : 0, columns, columns, plan.hasSlowWeights) {}

  void list(Parameters& parameters) { parameters.insert(parameters.end(), {&own_, &shared_}); }

  IGN_INLINE void fold(int outputBucket, size_t first, int count, float* __restrict to) const {
    const float* own = &own_.values[outputBucket * size_ + first];
    const float* shared = outputBuckets_ > 1 ? &shared_.values[first] : nullptr;
    for (int i = 0; i < count; i++) to[i] = shared ? own[i] + shared[i] : own[i];
  }

  // Updates `count` values from `first` in every output bucket. Groups are added as floats, so always in their order.
  template <class Sum>
  void learn(size_t first, int count, const Sum* groupSums, size_t groupStride, const std::vector<Span>& groups) const {
    float ofBucket[8192], ofAll[8192];
    std::fill_n(ofAll, count, 0.0f);
    size_t group = 0;
    for (int outputBucket = 0; outputBucket < outputBuckets_; outputBucket++) {
      std::fill_n(ofBucket, count, 0.0f);
      for (; group < groups.size() && groups[group].owner == outputBucket; group++) {
        const Sum* sums = groupSums + group * groupStride + first;
        for (int i = 0; i < count; i++) ofBucket[i] += float(sums[i]);
      }
      own_.update(outputBucket * size_ + first, count, ofBucket);
      for (int i = 0; i < count; i++) ofAll[i] += ofBucket[i];
    }
    if (outputBuckets_ == 1) return;
    shared_.update(first, count, ofAll);
    const float limit = own_.adam.limit, *common = &shared_.values[first];
    for (int outputBucket = 0; outputBucket < outputBuckets_; outputBucket++) {
      float* values = &own_.values[outputBucket * size_ + first];
      for (int i = 0; i < count; i++) values[i] = clamp(values[i], -limit - common[i], limit - common[i]);
    }
  }

 private:
  const int outputBuckets_;
  const size_t size_;
  Parameter own_, shared_;
};
