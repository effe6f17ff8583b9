// Turns packed boards into sorted lists of active rows. A view is one position as one side sees it.

constexpr int kMaxActive = 32;
// The gradients of this many views, 128 bytes wide, fill half of an L2 cache of 512 KB. In 16 bits, half as many do.
constexpr int kMaxSegmentViews = 2048;
constexpr int kSlicePositions = 512;
// How far ahead a loop over a row's views asks the cache for them. A list has that many entries after its end.
constexpr int kViewsAhead = 16;

struct View {
  uint16_t rows[kMaxActive];
  uint8_t count, outputBucket;
  // 64 * the viewer's colour + its king's square.
  uint16_t anchor;
};

struct Span {
  int owner, first, count;
};

IGN_INLINE int mirrorOf(const NnueSample& sample) { return sample.orientation & 2 ? 7 : 0; }
IGN_INLINE int pieceCount(const NnueSample& sample) {
  return std::min(__builtin_popcountll(load<uint64_t>(sample.occupancy)), kMaxActive);
}

// Calls visit(nibble, square) for each piece. The squares are not yet mirrored.
template <class Visit>
IGN_INLINE void eachPiece(const NnueSample& sample, Visit visit) {
  uint64_t left = load<uint64_t>(sample.occupancy);
  uint64_t nibbles = load<uint64_t>(sample.pieces), later = load<uint64_t>(sample.pieces + 8);
  for (int pieces = pieceCount(sample); pieces > 0; pieces--, left &= left - 1) {
    visit(int(nibbles & 15), __builtin_ctzll(left));
    nibbles = nibbles >> 4 | later << 60;
    later >>= 4;
  }
}

class Batch {
 public:
  const NnueSample* samples = nullptr;
  int count = 0;
  // Sorted by bucket, and then by the number of pieces, so that the CPU foresees where a loop over rows ends.
  // `slots[2 * position + isOpponent]` finds a position's two.
  Buffer<View> views;
  Buffer<int32_t> slots;
  // Positions sorted by output bucket, and cut into groups that share one.
  Buffer<int32_t> byOutputBucket;
  std::vector<Span> groups;
  // The views of each bucket, and those cut into segments.
  struct Bucket {
    int firstView = 0, views = 0, firstSegment = 0, segments = 0;
    std::vector<uint16_t> touchedRows;
  };
  std::vector<Bucket> buckets;
  std::vector<Span> segments;

  Batch(const NnuePlan& plan, int capacity)
      : views(2 * capacity),
        slots(2 * capacity),
        byOutputBucket(capacity),
        buckets(plan.buckets),
        plan_(plan),
        segmentViews_(plan.hasByteGradients ? kMaxSegmentViews : kMaxSegmentViews / 2),
        viewKeys_(plan.buckets * kCounts),
        keys_(viewKeys_ + plan.outputBuckets),
        unsorted_(2 * capacity),
        next_(size_t(capacity / kSlicePositions + 1) * keys_),
        keyStarts_(keys_),
        users_(size_t(2 * capacity) * kMaxActive + kViewsAhead),
        userStarts_(size_t(2 * capacity / segmentViews_ + plan.buckets) * (plan.bucketRows + 1)),
        segmentsLeft_(plan.buckets) {
    for (auto& bucket : buckets) bucket.touchedRows.reserve(plan.bucketRows);
  }

  int slices() const { return (count + kSlicePositions - 1) / kSlicePositions; }
  Span slice(int number) const {
    return {number, number * kSlicePositions, std::min(kSlicePositions, count - number * kSlicePositions)};
  }

  // `view` is 2 * position + isOpponent.
  int anchorOf(int view) const { return unsorted_[view].anchor; }

  // Step 1, in parallel: each view's rows, and how many of the slice's views and positions have each key.
  void decode(Span slice) {
    int32_t* counts = &next_[size_t(slice.owner) * keys_];
    std::fill_n(counts, keys_, 0);
    for (int position = slice.first; position < slice.first + slice.count; position++) {
      const NnueSample sample = samples[position];
      const int side = sample.orientation & 1, pieces = pieceCount(sample),
                outputBucket = plan_.outputBucketOfCount[pieces];
      const int32_t *ourPlanes = &plan_.planes[16 * side], *theirPlanes = &plan_.planes[16 * (side ^ 1)];
      View* pair = &unsorted_[2 * position];
      uint8_t squareOf[16] = {};
      size_t ours = 0, theirs = 0;
      eachPiece(sample, [&](int piece, int square) {
        const int ourPlane = ourPlanes[piece], theirPlane = theirPlanes[piece];
        squareOf[piece] = square;
        pair[0].rows[ours] = 64 * ourPlane + square;
        pair[1].rows[theirs] = 64 * theirPlane + square;
        ours += ourPlane >= 0;
        theirs += theirPlane >= 0;
      });
      for (int isOpponent = 0; isOpponent < 2; isOpponent++) {
        View& view = pair[isOpponent];
        const int colour = side ^ isOpponent;
        view.count = isOpponent ? theirs : ours;
        view.outputBucket = outputBucket;
        view.anchor = 64 * colour + (squareOf[plan_.anchors[colour]] ^ mirrorOf(sample));
        counts[keyOf(view)]++;
      }
      counts[viewKeys_ + outputBucket]++;
    }
  }

  // Step 2, the only serial one: from those counts, where each slice's views and positions go.
  void allot() {
    int32_t* __restrict starts = keyStarts_.data();
    const int keys = keys_;
    std::fill_n(starts, keys, 0);
    for (int slice = 0; slice < slices(); slice++) {
      int32_t* __restrict next = &next_[size_t(slice) * keys];
      for (int key = 0; key < keys; key++) starts[key] += std::exchange(next[key], starts[key]);
    }
    segments.clear();
    for (int number = 0, first = 0; number < plan_.buckets; number++) {
      Bucket& bucket = buckets[number];
      bucket.firstView = first;
      for (int key = number * kCounts; key < (number + 1) * kCounts; key++) first += std::exchange(starts[key], first);
      bucket.views = first - bucket.firstView;
      bucket.firstSegment = segments.size();
      cut(segments, {number, bucket.firstView, bucket.views}, segmentViews_);
      segmentsLeft_[number] = bucket.segments = segments.size() - bucket.firstSegment;
      bucket.touchedRows.clear();
    }
    groups.clear();
    for (int outputBucket = 0, first = 0; outputBucket < plan_.outputBuckets; outputBucket++) {
      const int positions = std::exchange(starts[viewKeys_ + outputBucket], first);
      cut(groups, {outputBucket, first, positions}, kGroupPositions);
      first += positions;
    }
  }

  // Step 3, in parallel: moves them there, and turns each view's squares as its king asks.
  void sort(Span slice) {
    int32_t* next = &next_[size_t(slice.owner) * keys_];
    for (int number = 2 * slice.first; number < 2 * (slice.first + slice.count); number++) {
      const View& view = unsorted_[number];
      const int key = keyOf(view), outputBucketKey = viewKeys_ + view.outputBucket;
      const uint16_t mask = plan_.anchorMasks[view.anchor] ^ mirrorOf(samples[number / 2]);
      View& sorted = views[slots[number] = keyStarts_[key] + next[key]++];
      for (int i = 0; i < kMaxActive; i += 2 * kLanes)
        store(sorted.rows + i, load<UnsignedHalves>(view.rows + i) ^ mask);
      store(&sorted.count, load<uint32_t>(&view.count));
      if (number % 2) byOutputBucket[keyStarts_[outputBucketKey] + next[outputBucketKey]++] = number / 2;
    }
  }

  // Step 4, in parallel: the other way round, each row's views. A bucket's last segment also lists its rows.
  void index(int segment) {
    const Span span = segments[segment];
    const View* first = &views[span.first];
    int32_t* starts = userStarts(segment);
    std::fill_n(starts, plan_.bucketRows + 1, 0);
    // Each use's place among those of its row. Keeping it spares the second loop a chain of counters.
    uint16_t places[kMaxSegmentViews * kMaxActive], *place = places;
    for (const View* view = first; view < first + span.count; view++) {
      for (int i = 0, active = view->count; i < active; i++) *place++ = starts[view->rows[i] + 1]++;
    }
    std::partial_sum(starts, starts + plan_.bucketRows + 1, starts);
    uint16_t* list = users(segment);
    place = places;
    for (int view = 0; view < span.count; view++) {
      for (int i = 0, active = first[view].count; i < active; i++) list[starts[first[view].rows[i]] + *place++] = view;
    }
    if (--segmentsLeft_[span.owner] == 0) listTouchedRows(buckets[span.owner]);
  }

  // The views of a segment that use `row` are users[userStarts[row]] up to users[userStarts[row + 1]].
  int32_t* userStarts(int segment) const { return &userStarts_[size_t(segment) * (plan_.bucketRows + 1)]; }
  uint16_t* users(int segment) const { return &users_[size_t(segments[segment].first) * kMaxActive]; }

 private:
  static constexpr int kCounts = kMaxActive + 1;

  int keyOf(const View& view) const { return plan_.anchorBuckets[view.anchor] * kCounts + view.count; }

  static void cut(std::vector<Span>& spans, Span whole, int most) {
    for (int done = 0; done < whole.count; done += most) {
      spans.push_back({whole.owner, whole.first + done, std::min(most, whole.count - done)});
    }
  }

  void listTouchedRows(Bucket& bucket) const {
    for (int row = 0; row < plan_.bucketRows; row++) {
      for (int segment = bucket.firstSegment; segment < bucket.firstSegment + bucket.segments; segment++) {
        if (userStarts(segment)[row] == userStarts(segment)[row + 1]) continue;
        bucket.touchedRows.push_back(row);
        break;
      }
    }
  }

  const NnuePlan& plan_;
  const int segmentViews_;
  // A view's key is its bucket and its count. After those come the positions' keys, their output buckets.
  const int viewKeys_, keys_;
  Buffer<View> unsorted_;
  // By slice and key: the next place, counted from the key's start.
  Buffer<int32_t> next_, keyStarts_;
  Buffer<uint16_t> users_;
  Buffer<int32_t> userStarts_;
  std::vector<std::atomic<int>> segmentsLeft_;
};
