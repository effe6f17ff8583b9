// A table of which a batch touches only some rows. A row's weight is base + own * pending + shared.
class SparseTable {
 public:
  Parameter own, shared;

  SparseTable(const NnuePlan& plan, const std::string& name, int columns, int panel, int threads)
      : own(name + ".own", plan.buckets * plan.bucketRows, columns, panel, plan.hasSlowWeights,
            name == "input" && plan.packsPieceMoments ? Moments::packed : Moments::apart),
        shared(name + ".shared", plan.sharedRows, columns, panel, plan.hasSlowWeights),
        plan_(plan),
        name_(name),
        factors_(name + ".factors", name == "input" && plan.hasFactors ? plan.sharedRows / 64 * kFactors : 0, columns,
                 panel, false),
        base_(plan.hasBase ? own.values.size() : 0),
        sharedSums_(threads * shared.values.size()),
        threads_(threads) {
    own.pending = Buffer<float>(own.rows);
    std::fill_n(own.pending.data(), own.rows, 1.0f);
  }

  void list(Parameters& parameters, std::vector<NnueTensor>& fixed) {
    parameters.insert(parameters.end(), {&own, &shared, &factors_});
    fixed.push_back({name_ == "input" ? "pending" : name_ + ".pending", own.pending.data(), 1, own.rows, own.rows});
    if (plan_.hasBase) fixed.push_back({name_ + ".base", base_.data(), own.rows, own.columns, own.panel});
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
    IGN_INLINE void fold(int row, int count, float limit, Integer* __restrict to) const {
      static const float zeros[128] = {};
      const NnuePlan& plan = table_.plan_;
      const float *own = &table_.own.values[ownAt(row)], pending = table_.own.pending[row];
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
    IGN_INLINE void learn(int row, int laterRow, int count, const int32_t* __restrict gradients) const {
      table_.own.update(ownAt(row), count, gradients, table_.own.pending[row], ownAt(laterRow));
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

  // A job is a plane of 64 rows in one panel.
  int sharedJobs() const { return (shared.values.size() + sharedJob() - 1) / sharedJob(); }

  // After every row has learnt. The threads' sums are integers, so it does not matter who added what.
  void learnShared(int job) const {
    const size_t first = job * sharedJob();
    const int count = std::min(sharedJob(), shared.values.size() - first);
    int32_t total[64 * 128];
    std::fill_n(total, count, 0);
    for (int thread = 0; thread < threads_; thread++) {
      int32_t* sums = &sharedSums_[thread * shared.values.size() + first];
      for (int i = 0; i < count; i++) total[i] += sums[i], sums[i] = 0;
    }
    if (factors_.rows) learnFactors(job, total);
    shared.update(first, count, total);
  }

  // After every row has learnt.
  void postponeDecay(const Batch& batch) const {
    float* pending = own.pending.data();
    const float keep = own.adam.keep;
    for (size_t row = 0, rows = own.rows; row < rows; row++)
      pending[row] = pending[row] < 1e-9f ? 0 : pending[row] * keep;
    for (int bucket = 0; bucket < plan_.buckets; bucket++) {
      for (const int row : batch.buckets[bucket].touchedRows) pending[bucket * plan_.bucketRows + row] = 1;
    }
  }

 private:
  // For each plane: the piece's row, then one for each rank and for each file.
  static constexpr int kFactors = 17;

  size_t sharedJob() const { return 64 * shared.panel; }

  void learnFactors(int job, const int32_t* sharedGradients) const {
    const int panel = shared.panel;
    const auto eachUse = [panel](auto visit) {
      for (int square = 0; square < 64; square++) {
        for (const int factor : {0, 1 + square / 8, 9 + square % 8}) {
          for (int i = 0; i < panel; i += kLanes) visit(square * panel + i, factor * panel + i);
        }
      }
    };
    float gradients[kFactors * 128] = {};
    eachUse([&](int row, int factor) {
      store(gradients + factor,
            load<Floats>(gradients + factor) + __builtin_convertvector(load<Words>(sharedGradients + row), Floats));
    });
    const size_t first = size_t(job) * kFactors * panel;
    factors_.update(first, kFactors * panel, gradients);
    float *rows = &shared.values[job * sharedJob()], *moves = &factors_.values[first];
    eachUse([&](int row, int factor) { store(rows + row, load<Floats>(rows + row) + load<Floats>(moves + factor)); });
  }

  const NnuePlan& plan_;
  const std::string name_;
  Parameter factors_;
  Buffer<float> base_;
  Buffer<int32_t> sharedSums_;
  int threads_;
};
