// The rows of threats and pawn pairs. No king bucket keeps them in the L2 cache, so the forward pass reads a rounded
// copy, a quarter of their size, that learning keeps up to date. A row learns once a step, from all of its views.
class RelationTable {
 public:
  RelationLists lists;

  RelationTable(const NnuePlan& plan, const Batch& batch, const Exchange& exchange, int capacity)
      : lists(plan, batch, capacity), plan_(plan), batch_(batch), exchange_(exchange) {
    for (const NnueRelation& relation : plan.relations) {
      parts_.push_back({rows_, Parameter(relation.rows, plan.width, exchange.panel, relation.range),
                        Parameter(plan.hasPsqt ? relation.rows : 0, plan.stacks, plan.stacks, plan.psqt)});
      rows_ += relation.rows;
      isWide_ |= relation.range.limit > 127;
    }
    rounded_ = Buffer<int8_t>(size_t(rows_) * plan.width << isWide_);
    roundedPsqt_ = Buffer<int32_t>(plan.hasPsqt ? rows_ * plan.stacks : 0);
  }

  void list(std::vector<NnueTensor>& tensors) const {
    for (size_t i = 0; i < parts_.size(); i++) {
      const std::string name = plan_.relations[i].isPawnPairs ? "pawnPairs" : "threats";
      parts_[i].weights.list(name, tensors);
      parts_[i].psqt.list(name + ".psqt", tensors);
    }
  }

  // The last "panel" is the PSQT.
  int panels() const { return plan_.width / exchange_.panel + plan_.hasPsqt; }

  void roundAll(int panel) const {
    const int column = panel * exchange_.panel;
    for (int row = 0; row < rows_; row++) column < plan_.width ? round(row, column, exchange_.panel) : roundPsqt(row);
  }

  // Adds a view's rows to `sums`, and asks the cache for those of a later view.
  template <int Vectors>
  IGN_INLINE void add(int slot, int laterSlot, int column, Halves (&sums)[Vectors]) const {
    constexpr int step = 2 * kLanes;
    const RelationLists::List &list = lists.lists[slot], &later = lists.lists[laterSlot];
    const size_t panel = exchange_.panel, first = roundedAt(0, column);
    const int count = list.count;
    if (isWide_) {
      const int16_t* rows = reinterpret_cast<const int16_t*>(rounded_.data()) + first;
      for (int i = 0; i < count; i++) {
        for (int v = 0; v < Vectors; v++) sums[v] += load<Halves>(rows + list.rows[i] * panel + v * step);
      }
      return;
    }
    const int8_t* rows = &rounded_[first];
    for (int i = 0; i < count; i++) {
      // Past its count, a list has the rows of earlier batches, which do no harm.
      prefetch(rows + later.rows[i] * panel, Vectors * step);
      const int8_t* row = rows + list.rows[i] * panel;
      for (int v = 0; v < Vectors; v++) sums[v] += widenSigned(row + v * step);
    }
  }

  int32_t psqtSum(int slot, int stack) const {
    const RelationLists::List& list = lists.lists[slot];
    int32_t sum = 0;
    for (int i = 0; i < list.count; i++) sum += roundedPsqt_[list.rows[i] * plan_.stacks + stack];
    return sum;
  }

  // Panel by panel, so that the threads share one panel's gradients in the L3 cache.
  int learnJobs() const { return panels() * kBins; }

  void learn(int job, const NnueStep& step) const {
    const int column = job / kBins * exchange_.panel;
    if (column == plan_.width) return learnPsqt(job % kBins, step);
    withWidth(exchange_.panel, [&](auto width) { learn<width>(job % kBins, column, step); });
  }

 private:
  struct Part {
    int firstRow;
    Parameter weights, psqt;
  };

  const Part& partOf(int row) const { return row >= parts_.back().firstRow ? parts_.back() : parts_[0]; }
  size_t roundedAt(int row, int column) const {
    return (size_t(column / exchange_.panel) * rows_ + row) * exchange_.panel + column % exchange_.panel;
  }

  template <class Integer>
  IGN_INLINE static void round(const float* __restrict from, int count, float low, float high, Integer* __restrict to) {
    for (int i = 0; i < count; i++) to[i] = roundToInt(clamp(from[i], low, high));
  }

  IGN_INLINE void round(int row, int column, int width) const {
    const Part& part = partOf(row);
    const float* values = &part.weights.values[part.weights.at(row - part.firstRow, column)];
    const size_t at = roundedAt(row, column);
    if (isWide_) return round(values, width, -32768, 32767, reinterpret_cast<int16_t*>(rounded_.data()) + at);
    round(values, width, -128, 127, &rounded_[at]);
  }

  void roundPsqt(int row) const {
    const Part& part = partOf(row);
    const int stacks = plan_.stacks;
    round(&part.psqt.values[(row - part.firstRow) * stacks], stacks, -4e6f, 4e6f, &roundedPsqt_[row * stacks]);
  }

  template <int Width>
  void learn(int bin, int column, const NnueStep& step) const {
    const auto& touched = lists.touched[bin];
    const int16_t* gradients = &exchange_.gradients[exchange_.at(0, column)];
    for (size_t i = 0; i < touched.size(); i++) {
      if (i + 2 < touched.size()) {
        const RelationLists::Row& later = touched[i + 2];
        const Part& part = partOf(later.row);
        part.weights.prefetchState(part.weights.at(later.row - part.firstRow, column), Width);
        for (int user = 0; user < std::min(later.users, 4); user++)
          prefetch(gradients + size_t(lists.users[later.firstUser + user]) * Width, 2 * Width);
      }
      const auto [row, firstUser, users] = touched[i];
      const Part& part = partOf(row);
      alignas(64) int32_t sums[Width];
      sumGradients<Width>(gradients, Width, &lists.users[firstUser], users, nullptr, sums);
      part.weights.update(part.weights.at(row - part.firstRow, column), Width, sums, step.rate, step.keep);
      round(row, column, Width);
    }
  }

  void learnPsqt(int bin, const NnueStep& step) const {
    const int stacks = plan_.stacks;
    for (const auto& [row, firstUser, users] : lists.touched[bin]) {
      int32_t sums[32] = {};
      for (int i = firstUser; i < firstUser + users; i++)
        sums[batch_.views[lists.users[i]].stack] += exchange_.psqtGradients[lists.users[i]];
      const Part& part = partOf(row);
      part.psqt.update((row - part.firstRow) * stacks, stacks, sums, step.rate, step.keep);
      roundPsqt(row);
    }
  }

  const NnuePlan& plan_;
  const Batch& batch_;
  const Exchange& exchange_;
  std::vector<Part> parts_;
  int rows_ = 0;
  // Whether the rounded rows need 16 bits. They are [panel][row][column].
  bool isWide_ = false;
  Buffer<int8_t> rounded_;
  Buffer<int32_t> roundedPsqt_;
};
