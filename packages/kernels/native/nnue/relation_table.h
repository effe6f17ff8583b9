// The rows of threats and pawn pairs. No king bucket keeps them in the L2 cache, so the forward pass reads a rounded
// copy, a quarter of their size, that learning keeps up to date. A row learns once a step, from all of its views.
class RelationTable {
 public:
  // Unless the panel is narrower still.
  static constexpr int kNarrowestTile = 64;

  RelationLists lists;

  RelationTable(const NnuePlan& plan, const Batch& batch, const Exchange& exchange, const Gradients& gradients,
                int capacity)
      : lists(plan, batch, capacity), plan_(plan), exchange_(exchange), gradients_(gradients) {
    for (const NnueRelation& relation : plan.relations) {
      const std::string name = relation.isPawnPairs ? "pawnPairs" : "threats";
      parts_.push_back(
          {rows_, Parameter(name, relation.rows, plan.width, exchange.panel, plan.hasSlowWeights, Moments::packed),
           Parameter(name + ".psqt", plan.hasPsqt ? relation.rows : 0, plan.outputBuckets, plan.outputBuckets,
                     plan.hasSlowWeights)});
      rows_ += relation.rows;
      if (relation.weightLimit > 127) largest_ = 32767;
    }
    hasBytes_ = largest_ == 127 && exchange.panel >= kNarrowestTile;
    rounded_ = Buffer<int16_t>(size_t(rows_) * plan.width >> hasBytes_);
    roundedPsqt_ = Buffer<int32_t>(plan.hasPsqt ? rows_ * plan.outputBuckets : 0);
  }

  void list(Parameters& parameters) {
    for (Part& part : parts_) parameters.insert(parameters.end(), {&part.weights, &part.psqt});
  }

  // The last "panel" is the PSQT.
  int panels() const { return plan_.width / exchange_.panel + plan_.hasPsqt; }

  void roundAll(int panel) const {
    const int column = panel * exchange_.panel;
    for (int row = 0; row < rows_; row++) column < plan_.width ? round(row, column, exchange_.panel) : roundPsqt(row);
    finishStreams();
  }

  // Adds a view's rows to `sums`, and asks the cache for those of later views.
  template <int Vectors>
  IGN_INLINE void add(int slot, int column, Halves (&sums)[Vectors]) const {
    constexpr int step = 2 * kLanes;
    const RelationLists::List list = lists.lists[slot];
    const size_t panel = exchange_.panel, first = roundedAt(0, column);
    if (!hasBytes_) {
      const int16_t* rows = &rounded_[first];
      for (int i = 0; i < list.count; i++) {
        for (int v = 0; v < Vectors; v++) sums[v] += load<Halves>(rows + list.rows[i] * panel + v * step);
      }
    } else if constexpr (Vectors > 1) {
      const int16_t* rows = &rounded_[first / 2];
      UnsignedHalves both[Vectors / 2] = {}, high[Vectors / 2] = {};
      for (int i = 0; i < list.count; i++) {
        prefetch(rows + list.rows[i + kRelationsAhead] * (panel / 2), Vectors * step);
        const int16_t* row = rows + list.rows[i] * (panel / 2);
        for (int v = 0; v < Vectors / 2; v++) {
          const UnsignedHalves bytes = loadOnce<UnsignedHalves>(row + v * step);
          both[v] += bytes;
          high[v] += bytes >> 8;
        }
      }
      for (int v = 0; v < Vectors / 2; v++) {
        sums[2 * v] += Halves(both[v] - (high[v] << 8)) - int16_t(128 * list.count);
        sums[2 * v + 1] += Halves(high[v]) - int16_t(128 * list.count);
      }
    }
  }

  int32_t psqtSum(int slot, int outputBucket) const {
    const RelationLists::List list = lists.lists[slot];
    int32_t sum = 0;
    for (int i = 0; i < list.count; i++) sum += roundedPsqt_[list.rows[i] * plan_.outputBuckets + outputBucket];
    return sum;
  }

  // One panel of a bin's rows.
  void learn(int bin, int column) const {
    if (column == plan_.width) return learnPsqt(bin);
    withWidth(exchange_.panel, [&](auto width) { learn<width>(bin, column); });
    finishStreams();
  }

 private:
  struct Part {
    int firstRow;
    Parameter weights, psqt;
  };

  const Part& partOf(int row) const { return row >= parts_.back().firstRow ? parts_.back() : parts_[0]; }
  // `column` is the first of a panel.
  static size_t startOf(const Part& part, size_t row, size_t column) {
    return column * part.weights.rows + row * part.weights.panel;
  }
  size_t roundedAt(int row, int column) const {
    return (size_t(column / exchange_.panel) * rows_ + row) * exchange_.panel + column % exchange_.panel;
  }

  IGN_INLINE void round(int row, int column, int width) const {
    constexpr int step = 2 * kLanes;
    const Part& part = partOf(row);
    const float *values = &part.weights.values[startOf(part, row - part.firstRow, column)], largest = largest_;
    const auto rounded = [&](int first) {
      return roundToHalves([&](int at) { return load<Floats>(values + at); }, first, -largest - 1, largest);
    };
    int16_t* to = &rounded_[roundedAt(row, column) >> hasBytes_];
    if (hasBytes_) {
      for (int i = 0; i < width; i += 2 * step) stream(to + i / 2, (rounded(i) + 128) | (rounded(i + step) + 128) << 8);
    } else {
      for (int i = 0; i < width; i += step) stream(to + i, rounded(i));
    }
  }

  void roundPsqt(int row) const {
    const Part& part = partOf(row);
    const int outputBuckets = plan_.outputBuckets;
    const float* values = &part.psqt.values[(row - part.firstRow) * outputBuckets];
    int32_t* __restrict to = &roundedPsqt_[row * outputBuckets];
    for (int i = 0; i < outputBuckets; i++) to[i] = roundToInt(clamp(values[i], -4e6f, 4e6f));
  }

  template <int Width>
  void learn(int bin, int column) const {
    const Gradients::Tile<Width> gradients(gradients_, 0, column);
    const auto& touched = lists.touched[bin];
    for (size_t i = 0; i < touched.size(); i++) {
      const auto [row, firstUser, users] = touched[i];
      const Part& part = partOf(row);
      const int laterRow = std::min<int>(ahead(touched, i, kRowsAhead).row - part.firstRow, part.weights.rows - 1);
      alignas(64) int32_t sums[Width];
      gradients.sum(&lists.users[firstUser], users, nullptr, sums);
      gradients.rescale(sums);
      part.weights.update(startOf(part, row - part.firstRow, column), Width, sums, 1, startOf(part, laterRow, column));
      round(row, column, Width);
    }
  }

  void learnPsqt(int bin) const {
    const int outputBuckets = plan_.outputBuckets;
    for (const auto& [row, firstUser, users] : lists.touched[bin]) {
      int32_t sums[32] = {};
      for (int i = firstUser; i < firstUser + users; i++) {
        const PsqtGradient gradient = exchange_.psqtGradients[lists.users[i]];
        sums[gradient.outputBucket] += gradient.value;
      }
      const Part& part = partOf(row);
      part.psqt.update((row - part.firstRow) * outputBuckets, outputBuckets, sums);
      roundPsqt(row);
    }
  }

  const NnuePlan& plan_;
  const Exchange& exchange_;
  const Gradients& gradients_;
  std::vector<Part> parts_;
  int rows_ = 0;
  int largest_ = 127;
  // The rounded rows are [panel][row][column]. As bytes, each plus 128, two vectors of columns share one of int16.
  bool hasBytes_ = false;
  Buffer<int16_t> rounded_;
  Buffer<int32_t> roundedPsqt_;
};
