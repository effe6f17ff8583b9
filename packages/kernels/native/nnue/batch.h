// Turns packed boards into sorted lists of active rows. A view is one position as one side sees it.

constexpr int kMaxActive = 32;
// The gradients of this many views, 128 columns wide, stay in the L2 cache.
constexpr int kSegmentViews = 2048;
// The most positions whose 32-bit weight gradients cannot overflow, with a margin.
constexpr int kGroupPositions = 256;

struct View {
  uint16_t rows[kMaxActive];
  uint8_t count, stack, isOpponent;
  int32_t position;
};

struct Span {
  int owner, first, count;
};

class Batch {
 public:
  const NnueSample* samples = nullptr;
  int count = 0;
  // Sorted by bucket; `slots[2 * position + isOpponent]` finds a position's two.
  Buffer<View> views;
  Buffer<int32_t> slots;
  // Positions sorted by stack, and cut into groups that share one.
  Buffer<int32_t> byStack;
  std::vector<Span> groups;
  // The views of each bucket, and those cut into segments.
  struct Bucket {
    int firstView = 0, views = 0, firstSegment = 0, segments = 0;
    std::vector<uint16_t> touchedRows;
  };
  std::vector<Bucket> buckets;
  std::vector<Span> segments;

  Batch(const NnueShape& shape, int capacity)
      : views(2 * capacity),
        slots(2 * capacity),
        byStack(capacity),
        buckets(shape.buckets),
        shape_(shape),
        keys_(2 * capacity),
        anchorSquares_(2 * capacity),
        users_(size_t(2 * capacity) * kMaxActive),
        userStarts_(size_t(2 * capacity / kSegmentViews + shape.buckets) * (shape.bucketRows + 2)),
        segmentsLeft_(shape.buckets) {
    for (auto& bucket : buckets) bucket.touchedRows.reserve(shape.bucketRows);
  }

  // Step 1, in parallel: where each view belongs.
  void classify(int first, int end) {
    for (int position = first; position < end; position++) {
      const NnueSample& sample = samples[position];
      const uint64_t occupancy = load<uint64_t>(sample.occupancy);
      const int pieces = std::min(__builtin_popcountll(occupancy), kMaxActive);
      for (int isOpponent = 0; isOpponent < 2; isOpponent++) {
        const int side = (sample.orientation & 1) ^ isOpponent;
        const int square = findPiece(sample, pieces, shape_.anchors[side]) ^ mirrorOf(sample);
        anchorSquares_[2 * position + isOpponent] = square;
        keys_[2 * position + isOpponent] =
            shape_.anchorBuckets[64 * side + square] * shape_.stacks + shape_.stackOfCount[pieces];
      }
    }
  }

  // Step 2, the only serial one: two counting sorts.
  void sort() {
    const int stacks = shape_.stacks;
    std::vector<int> next(shape_.buckets * stacks), nextOfStack(stacks);
    for (int view = 0; view < 2 * count; view++) next[keys_[view]]++;
    segments.clear();
    for (int number = 0, first = 0; number < shape_.buckets; number++) {
      Bucket& bucket = buckets[number];
      bucket.firstView = first;
      for (int stack = 0; stack < stacks; stack++) {
        nextOfStack[stack] += next[number * stacks + stack];
        first += std::exchange(next[number * stacks + stack], first);
      }
      bucket.views = first - bucket.firstView;
      bucket.firstSegment = segments.size();
      cut(segments, {number, bucket.firstView, bucket.views}, kSegmentViews);
      segmentsLeft_[number] = bucket.segments = segments.size() - bucket.firstSegment;
      bucket.touchedRows.clear();
    }
    groups.clear();
    for (int stack = 0, first = 0; stack < stacks; stack++) {
      const int positions = std::exchange(nextOfStack[stack], first) / 2;
      cut(groups, {stack, first, positions}, kGroupPositions);
      first += positions;
    }
    for (int view = 0; view < 2 * count; view++) slots[view] = next[keys_[view]]++;
    for (int position = 0; position < count; position++) {
      byStack[nextOfStack[uint16_t(keys_[2 * position] % unsigned(stacks))]++] = position;
    }
  }

  // Step 3, in parallel: each view's rows.
  void expand(int first, int end) {
    for (int position = first; position < end; position++) {
      const NnueSample& sample = samples[position];
      View* pair[2];
      const int32_t* planes[2];
      int masks[2], counts[2] = {};
      for (int isOpponent = 0; isOpponent < 2; isOpponent++) {
        const int side = (sample.orientation & 1) ^ isOpponent;
        pair[isOpponent] = &views[slots[2 * position + isOpponent]];
        planes[isOpponent] = &shape_.planes[16 * side];
        masks[isOpponent] =
            shape_.anchorMasks[64 * side + anchorSquares_[2 * position + isOpponent]] ^ mirrorOf(sample);
      }
      int pieces = 0;
      for (uint64_t left = load<uint64_t>(sample.occupancy); left && pieces < kMaxActive; left &= left - 1, pieces++) {
        const int piece = sample.pieces[pieces / 2] >> (pieces % 2 * 4) & 15, square = __builtin_ctzll(left);
        for (int i = 0; i < 2; i++) {
          const int plane = planes[i][piece];
          pair[i]->rows[counts[i]] = 64 * plane + (square ^ masks[i]);
          counts[i] += plane >= 0;
        }
      }
      for (int i = 0; i < 2; i++) {
        pair[i]->count = counts[i];
        pair[i]->stack = shape_.stackOfCount[pieces];
        pair[i]->isOpponent = i;
        pair[i]->position = position;
      }
    }
  }

  // Step 4, in parallel: the other way round, each row's views. A bucket's last segment also lists its rows.
  void index(int segment) {
    const Span span = segments[segment];
    const View* first = &views[span.first];
    int32_t* starts = userStarts(segment);
    std::fill_n(starts, shape_.bucketRows + 2, 0);
    for (const View* view = first; view < first + span.count; view++) {
      for (int i = 0, active = view->count; i < active; i++) starts[view->rows[i] + 2]++;
    }
    std::partial_sum(starts, starts + shape_.bucketRows + 2, starts);
    uint16_t* list = users(segment);
    for (int view = 0; view < span.count; view++) {
      for (int i = 0, active = first[view].count; i < active; i++) list[starts[first[view].rows[i] + 1]++] = view;
    }
    if (--segmentsLeft_[span.owner] == 0) listTouchedRows(buckets[span.owner]);
  }

  // The views of a segment that use `row` are users[userStarts[row]] up to users[userStarts[row + 1]].
  int32_t* userStarts(int segment) const { return &userStarts_[size_t(segment) * (shape_.bucketRows + 2)]; }
  uint16_t* users(int segment) const { return &users_[size_t(segments[segment].first) * kMaxActive]; }

 private:
  static int mirrorOf(const NnueSample& sample) { return sample.orientation & 2 ? 7 : 0; }

  // The first square that holds `piece`, or 0.
  static int findPiece(const NnueSample& sample, int pieces, int piece) {
    constexpr uint64_t ones = 0x1111111111111111;
    int number = kMaxActive;
    for (int half = 1; half >= 0; half--) {
      const uint64_t differences = load<uint64_t>(sample.pieces + 8 * half) ^ (ones * piece);
      const uint64_t zeroNibbles = (differences - ones) & ~differences & (ones * 8);
      if (zeroNibbles) number = 16 * half + __builtin_ctzll(zeroNibbles) / 4;
    }
    if (number >= pieces) return 0;
    uint64_t occupancy = load<uint64_t>(sample.occupancy);
    while (number--) occupancy &= occupancy - 1;
    return __builtin_ctzll(occupancy);
  }

  static void cut(std::vector<Span>& spans, Span whole, int most) {
    for (int done = 0; done < whole.count; done += most) {
      spans.push_back({whole.owner, whole.first + done, std::min(most, whole.count - done)});
    }
  }

  void listTouchedRows(Bucket& bucket) const {
    for (int row = 0; row < shape_.bucketRows; row++) {
      for (int segment = bucket.firstSegment; segment < bucket.firstSegment + bucket.segments; segment++) {
        if (userStarts(segment)[row] == userStarts(segment)[row + 1]) continue;
        bucket.touchedRows.push_back(row);
        break;
      }
    }
  }

  const NnueShape& shape_;
  Buffer<uint16_t> keys_;
  Buffer<uint8_t> anchorSquares_;
  Buffer<uint16_t> users_;
  Buffer<int32_t> userStarts_;
  std::vector<std::atomic<int>> segmentsLeft_;
};
