// A table of which a batch touches only some rows. A row's weight is base + own * pending + shared.
// `pending` is the weight decay that a row has missed since it was last touched.
class SparseTable {
 public:
  Parameter own, shared;

  SparseTable(const NnuePlan& plan, int columns, int panel, NnueRange range, int threads)
      : own(plan.buckets * plan.bucketRows, columns, panel, range),
        shared(plan.sharedRows, columns, panel, range),
        plan_(plan),
        base_(plan.hasBase ? own.values.size() : 0),
        sharedSums_(threads * shared.values.size()),
        threads_(threads) {}

  void list(const std::string& name, std::vector<NnueTensor>& tensors) const {
    own.list(name + ".own", tensors);
    shared.list(name + ".shared", tensors);
    if (plan_.hasBase) tensors.push_back({name + ".base", base_.data(), own.rows, own.columns, own.panel});
  }

  // Some columns, within one panel, of every row.
  class Strip {
   public:
    Strip(const SparseTable& table, int column, int thread)
        : table_(table),
          panel_(table.own.panel),
          own_(table.own.at(0, column)),
          shared_(table.shared.at(0, column)),
          sums_(table.sharedSums_.data() + thread * table.shared.values.size()) {}

    template <class Integer>
    IGN_INLINE void fold(int row, int count, float pending, float limit, Integer* __restrict to) const {
      static const float zeros[128] = {};
      const NnuePlan& plan = table_.plan_;
      const float* own = &table_.own.values[ownAt(row)];
      const float* base = plan.hasBase ? &table_.base_[ownAt(row)] : zeros;
      const float* shared = plan.sharedRows ? &table_.shared.values[sharedAt(row)] : zeros;
      if constexpr (std::is_same_v<Integer, int16_t>) {
        const auto folded = [&](int at) {
          return load<Floats>(own + at) * pending + load<Floats>(shared + at) + load<Floats>(base + at);
        };
        for (int i = 0; i < count; i += 2 * kLanes) store(to + i, roundToHalves(folded, i, -limit, limit));
      } else {
        for (int i = 0; i < count; i++)
          to[i] = roundToInt(clamp(own[i] * pending + shared[i] + base[i], -limit, limit));
      }
    }

    // `laterRow` is one that learns soon.
    IGN_INLINE void learn(int row, int laterRow, int count, const int32_t* __restrict gradients, float rate,
                          float keep) const {
      table_.own.update(ownAt(row), count, gradients, rate, keep, ownAt(laterRow));
      if (table_.plan_.sharedRows == 0) return;
      int32_t* __restrict sums = sums_ + sharedAt(row);
      for (int i = 0; i < count; i++) sums[i] += gradients[i];
    }

    IGN_INLINE void prefetchValues(int row, int count) const { prefetch(&table_.own.values[ownAt(row)], 4 * count); }

   private:
    size_t ownAt(int row) const { return own_ + row * panel_; }
    size_t sharedAt(int row) const { return shared_ + table_.plan_.sharedRowOf[row] * panel_; }

    const SparseTable& table_;
    size_t panel_, own_, shared_;
    int32_t* sums_;
  };

  int sharedJobs() const { return (shared.values.size() + kSharedJob - 1) / kSharedJob; }

  // After every row has learnt. The threads' sums are integers, so it does not matter who added what.
  void learnShared(int job, const NnueStep& step) const {
    const size_t first = size_t(job) * kSharedJob;
    const int count = std::min<size_t>(kSharedJob, shared.values.size() - first);
    int32_t total[kSharedJob] = {};
    for (int thread = 0; thread < threads_; thread++) {
      int32_t* sums = &sharedSums_[thread * shared.values.size() + first];
      for (int i = 0; i < count; i++) total[i] += sums[i], sums[i] = 0;
    }
    shared.update(first, count, total, step.rate, step.keep);
  }

 private:
  static constexpr int kSharedJob = 8192;

  const NnuePlan& plan_;
  Buffer<float> base_;
  Buffer<int32_t> sharedSums_;
  int threads_;
};
