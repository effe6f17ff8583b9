// The table of pieces and the accumulator. A job is one bucket and one tile of columns: its rows stay in the L2 cache
// while all of the bucket's views pass. Columns never meet, so the tile width changes the speed and not the result.

class InputLayer {
 public:
  InputLayer(const NnuePlan& plan, const Batch& batch, const Exchange& exchange, const Gradients& gradients,
             const RelationTable* relations, int threads)
      : plan_(plan),
        batch_(batch),
        exchange_(exchange),
        gradients_(gradients),
        relations_(relations),
        threads_(threads),
        table_(plan, "input", plan.width, exchange.panel, threads),
        bias_("input.bias", 1, plan.width, plan.width, plan.hasSlowWeights),
        biasSums_(threads * plan.width),
        scratch_(size_t(threads) * plan.bucketRows * 128),
        everyView_(kMaxSegmentViews + kViewsAhead) {
    if (plan.hasPsqt)
      psqt_ = std::make_unique<SparseTable>(plan, "psqt", plan.outputBuckets, plan.outputBuckets, threads);
    std::iota(everyView_.begin(), everyView_.end(), 0);
  }

  void list(Parameters& parameters, std::vector<NnueTensor>& fixed) {
    table_.list(parameters, fixed);
    parameters.push_back(&bias_);
    if (psqt_) psqt_->list(parameters, fixed);
  }

  // Panel by panel, so that the shared rows stay cached, and the fullest bucket first, so that threads end together.
  // Relations learn right after the pieces of their panel, which have brought its gradients into the L3 cache.
  int planJobs(bool isForLearning) {
    std::vector<int> order;
    for (int bucket = 0; bucket < plan_.buckets; bucket++) {
      if (batch_.buckets[bucket].views) order.push_back(bucket);
    }
    std::sort(order.begin(), order.end(),
              [&](int a, int b) { return batch_.buckets[a].views > batch_.buckets[b].views; });
    const int64_t fairShare = int64_t(batch_.count) * plan_.width / threads_;
    const int bins = relations_ && isForLearning ? kBins : 0;
    const int narrowest = relations_              ? RelationTable::kNarrowestTile
                          : gradients_.holdsBytes ? Gradients::kNarrowestBytes
                                                  : 32;
    tiles_.clear();
    for (int panel = 0; panel < plan_.width; panel += exchange_.panel) {
      for (const int bucket : order) {
        int width = exchange_.panel;
        while (threads_ > 1 && width > narrowest && int64_t(batch_.buckets[bucket].views) * width > fairShare)
          width /= 2;
        for (int column = panel; column < panel + exchange_.panel; column += width)
          tiles_.push_back({bucket, column, width});
      }
      for (int bin = 0; bin < bins; bin++) tiles_.push_back({bin, panel, kRelationsTile});
    }
    for (size_t i = 0; psqt_ && i < order.size(); i++) tiles_.push_back({order[i], 0, kPsqtTile});
    for (int bin = 0; psqt_ && bin < bins; bin++) tiles_.push_back({bin, plan_.width, kRelationsTile});
    return tiles_.size();
  }

  void forward(int job, int thread) const {
    const Span tile = tiles_[job];
    if (tile.count == kPsqtTile) return forwardPsqt(tile.owner, thread);
    withWidth(tile.count, [&](auto width) { forward<width>(tile, thread); });
  }

  void learn(int job, int thread) const {
    const Span tile = tiles_[job];
    if (tile.count == kRelationsTile) return relations_->learn(tile.owner, tile.first);
    if (tile.count == kPsqtTile) return learnPsqt(tile.owner, thread);
    withWidth(tile.count, [&](auto width) { learn<width>(tile, thread); });
  }

  int finishJobs() const { return 1 + table_.sharedJobs() + (psqt_ ? psqt_->sharedJobs() : 0); }

  void finish(int job) const {
    if (job > table_.sharedJobs()) return psqt_->learnShared(job - 1 - table_.sharedJobs());
    if (job > 0) return table_.learnShared(job - 1);
    for (int thread = 1, width = plan_.width; thread < threads_; thread++) {
      for (int i = 0; i < width; i++) biasSums_[i] += biasSums_[thread * width + i];
    }
    bias_.update(0, plan_.width, biasSums_.data());
    std::fill_n(biasSums_.data(), biasSums_.size(), 0);
    table_.postponeDecay(batch_);
    if (psqt_) psqt_->postponeDecay(batch_);
  }

 private:
  static constexpr int kPsqtTile = 0, kRelationsTile = -1;

  int32_t* scratch(int thread) const { return &scratch_[size_t(thread) * plan_.bucketRows * 128]; }

  template <int Width>
  void forward(Span tile, int thread) const {
    const Batch::Bucket& bucket = batch_.buckets[tile.owner];
    const SparseTable::Strip strip(table_, tile.first, thread);
    const int firstRow = tile.owner * plan_.bucketRows;
    int16_t* rounded = reinterpret_cast<int16_t*>(scratch(thread));
    const auto& touched = bucket.touchedRows;
    for (size_t i = 0; i < touched.size(); i++) {
      strip.prefetchValues(firstRow + ahead(touched, i, 10), Width);
      strip.fold(firstRow + touched[i], Width, 32767, rounded + touched[i] * Width);
    }
    int16_t bias[Width];
    for (int i = 0; i < Width; i++) bias[i] = roundToInt(bias_.values[tile.first + i]);

    constexpr int step = 2 * kLanes, vectors = std::min(Width / step, 8);
    const Halves ceiling = Halves{} + int16_t(plan_.activation.ceiling);
    const int panel = exchange_.panel, shift = plan_.activation.shift, end = bucket.firstView + bucket.views;
    const RelationTable* relations = relations_;
    // Past what the L3 cache holds, whole lines go straight to memory.
    const bool streams = Width >= 64 && size_t(2 * batch_.count) * plan_.width > 16 << 20;
    const View* views = batch_.views.data();
    uint8_t* to = &exchange_.activations[exchange_.at(bucket.firstView, tile.first)];
    for (int slot = bucket.firstView; slot < end; slot++, to += panel) {
      const View& view = views[slot];
      for (int column = 0; column < Width; column += vectors * step) {
        Halves sums[vectors];
        for (int v = 0; v < vectors; v++) sums[v] = load<Halves>(bias + column + v * step);
        for (int i = 0, active = view.count; i < active; i++) {
          const int16_t* row = rounded + view.rows[i] * Width + column;
          for (int v = 0; v < vectors; v++) sums[v] += load<Halves>(row + v * step);
        }
        if (relations) relations->add(slot, tile.first + column, sums);
        for (int v = 0; v < vectors; v++) sums[v] = sums[v] >> shift < ceiling ? sums[v] >> shift : ceiling;
        for (int v = 0; v < vectors; v += 2) {
          const Halves bytes = narrowToBytes(sums[v], sums[(v + 1) % vectors]);
          if (vectors == 1)
            store(to + column, load<HalfWidthBytes>(&bytes));
          else if (streams)
            stream(to + column + v * step, bytes);
          else
            store(to + column + v * step, bytes);
        }
      }
    }
    finishStreams();
  }

  template <int Width>
  void learn(Span tile, int thread) const {
    const Batch::Bucket& bucket = batch_.buckets[tile.owner];
    const SparseTable::Strip strip(table_, tile.first, thread);
    const int firstRow = tile.owner * plan_.bucketRows;
    const auto& touched = bucket.touchedRows;
    for (int number = 0; number < bucket.segments; number++) {
      const int segment = bucket.firstSegment + number;
      const Span views = batch_.segments[segment];
      Gradients::Tile<Width> gradients(gradients_, views.first, tile.first);
      const int32_t* starts = batch_.userStarts(segment);
      const uint16_t* users = batch_.users(segment);
      const bool isLast = number + 1 == bucket.segments;
      // These read in order, which also brings the segment into the cache.
      gradients.measure(views.count);
      alignas(64) int32_t ofAll[Width];
      gradients.sum(everyView_.data(), views.count, nullptr, ofAll);
      gradients.rescale(ofAll);
      int32_t* biasSums = &biasSums_[thread * plan_.width + tile.first];
      for (int i = 0; i < Width; i++) biasSums[i] += ofAll[i];
      for (size_t i = 0; i < touched.size(); i++) {
        const int row = touched[i];
        int32_t* sums = scratch(thread) + (bucket.segments > 1 ? i * Width : 0);
        gradients.sum(users + starts[row], starts[row + 1] - starts[row], number ? sums : nullptr, sums);
        if (!isLast) continue;
        gradients.rescale(sums);
        strip.learn(firstRow + row, firstRow + ahead(touched, i, kRowsAhead), Width, sums);
      }
    }
  }

  void forwardPsqt(int number, int thread) const {
    const Batch::Bucket& bucket = batch_.buckets[number];
    const SparseTable::Strip strip(*psqt_, 0, thread);
    const int firstRow = number * plan_.bucketRows, outputBuckets = plan_.outputBuckets;
    int32_t* rounded = scratch(thread);
    for (const int row : bucket.touchedRows)
      strip.fold(firstRow + row, outputBuckets, 4e6f, rounded + row * outputBuckets);
    for (int slot = bucket.firstView; slot < bucket.firstView + bucket.views; slot++) {
      const View& view = batch_.views[slot];
      int32_t sum = relations_ ? relations_->psqtSum(slot, view.outputBucket) : 0;
      for (int i = 0; i < view.count; i++) sum += rounded[view.rows[i] * outputBuckets + view.outputBucket];
      exchange_.psqtSums[slot] = sum;
    }
  }

  void learnPsqt(int number, int thread) const {
    const Batch::Bucket& bucket = batch_.buckets[number];
    const SparseTable::Strip strip(*psqt_, 0, thread);
    const int firstRow = number * plan_.bucketRows, outputBuckets = plan_.outputBuckets;
    int32_t* sums = scratch(thread);
    std::fill_n(sums, plan_.bucketRows * outputBuckets, 0);
    for (int slot = bucket.firstView; slot < bucket.firstView + bucket.views; slot++) {
      const View& view = batch_.views[slot];
      const int32_t gradient = exchange_.psqtGradients[slot].value;
      for (int i = 0, active = view.count, outputBucket = view.outputBucket; i < active; i++)
        sums[view.rows[i] * outputBuckets + outputBucket] += gradient;
    }
    for (const int row : bucket.touchedRows) {
      strip.learn(firstRow + row, firstRow + row, outputBuckets, sums + row * outputBuckets);
    }
  }

  const NnuePlan& plan_;
  const Batch& batch_;
  const Exchange& exchange_;
  const Gradients& gradients_;
  // May be null.
  const RelationTable* relations_;
  int threads_;
  SparseTable table_;
  std::unique_ptr<SparseTable> psqt_;
  Parameter bias_;
  Buffer<int32_t> biasSums_;
  Buffer<int32_t> scratch_;
  std::vector<uint16_t> everyView_;
  // Each is a bucket or a bin of the relations, its first column and its width.
  std::vector<Span> tiles_;
};
