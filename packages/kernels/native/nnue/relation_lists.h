// Finds each view's threats and pawn pairs, and then each of those rows' views. The tables' rows are numbered on from
// one another.

// No position with 16 pawns or fewer has more.
constexpr int kMaxRelations = 256;
constexpr int kRelationsAhead = 64;
// Rows are dealt to bins a run at a time, which spreads the common ones evenly.
constexpr int kBins = 64, kBinRun = 32;

class RelationLists {
 public:
  struct List {
    const int32_t* rows;
    int count;
  };
  struct Row {
    int32_t row, firstUser, users;
  };

  // By slot. Those of a slice lie one after another, and the last has kRelationsAhead entries after it.
  Buffer<List> lists;
  // By bin: the rows that the batch touches. `users` has the slots of their views.
  std::vector<std::vector<Row>> touched;
  Buffer<uint32_t> users;

  RelationLists(const NnuePlan& plan, const Batch& batch, int capacity)
      : lists(2 * capacity),
        touched(kBins),
        users(size_t(2 * capacity) * kMaxRelations + kViewsAhead),
        batch_(batch),
        found_(users.size()),
        sorted_(users.size() + kRelationsAhead),
        uses_(users.size()),
        binStarts_((capacity / kSlicePositions + 1) * (kBins + 2)) {
    int rows = 0;
    for (const NnueRelation& relation : plan.relations) {
      tables_.push_back(tabulate(relation, rows));
      rows += relation.rows;
    }
    binRows_ = (rows / (kBinRun * kBins) + 1) * kBinRun;
    nextUser_ = Buffer<int32_t>(kBins * binRows_);
    for (auto& list : touched) list.reserve(binRows_);
    traceAttacks();
  }

  // Step 1, once the slice's views have their slots.
  void find(Span slice) {
    int32_t* to = &found_[roomOf(slice.owner)];
    for (int position = slice.first; position < slice.first + slice.count; position++) {
      const NnueSample& sample = batch_.samples[position];
      const Board board = boardOf(sample);
      uint32_t pairs[2][kMaxPairs];
      int counts[2];
      for (size_t i = 0; i < tables_.size(); i++)
        counts[i] = tables_[i].isPawnPairs ? listPawnPairs(board, tables_[i], pairs[i]) : listThreats(board, pairs[i]);
      for (int view = 2 * position; view < 2 * position + 2; view++) {
        const int anchor = batch_.anchorOf(view);
        size_t kept = 0;
        for (size_t table = 0; table < tables_.size(); table++) {
          const uint32_t turn = (anchor >= 64 ? kBlack : 0) | (tables_[table].masks[anchor] ^ mirrorOf(sample));
          const int32_t* rowOf = tables_[table].rowOf.data();
          for (int i = 0, count = counts[table]; i < count && kept < kMaxRelations; i++)
            kept += (to[kept] = rowOf[pairs[table][i] ^ pairOf(turn, turn)]) >= 0;
        }
        lists[batch_.slots[view]] = {to, int(kept)};
        to += kept;
      }
    }
  }

  // Step 2, for twice the slice's count of slots: puts their lists in order, and sorts their uses by bin.
  void deal(Span slice) {
    const int first = 2 * slice.first, end = first + 2 * slice.count;
    int32_t *starts = binStarts(slice.owner), *to = &sorted_[roomOf(slice.owner)];
    std::fill_n(starts, kBins + 2, 0);
    for (int slot = first; slot < end; slot++) {
      const List list = lists[slot];
      prefetch(lists[std::min(slot + 8, end - 1)].rows, 192);
      lists[slot].rows = to;
      for (int i = 0; i < list.count; i++) starts[binOf(*to++ = list.rows[i]) + 2]++;
    }
    std::partial_sum(starts, starts + kBins + 2, starts);
    uint32_t* uses = &uses_[roomOf(slice.owner)];
    for (int slot = first; slot < end; slot++) {
      const List list = lists[slot];
      for (int i = 0; i < list.count; i++) {
        const uint32_t row = list.rows[i];
        uses[starts[binOf(row) + 1]++] = (row / (kBinRun * kBins) * kBinRun + row % kBinRun) << kSlotBits | slot;
      }
    }
  }

  // Step 3: sorts a bin's uses by row.
  void index(int bin) {
    int32_t* next = &nextUser_[bin * binRows_];
    std::fill_n(next, binRows_, 0);
    int first = 0;
    for (int slice = 0; slice < batch_.slices(); slice++) first += binStarts(slice)[bin];
    eachUse(bin, [next](uint32_t use) { next[use >> kSlotBits]++; });
    touched[bin].clear();
    for (int i = 0; i < binRows_; i++) {
      if (next[i]) touched[bin].push_back({(i / kBinRun * kBins + bin) * kBinRun + i % kBinRun, first, next[i]});
      first += std::exchange(next[i], first);
    }
    uint32_t* to = users.data();
    eachUse(bin, [next, to](uint32_t use) { to[next[use >> kSlotBits]++] = use % (1 << kSlotBits); });
  }

 private:
  static constexpr int kSlotBits = 18;
  // Of 32 pawns, which is more than any 32 pieces' attacks.
  static constexpr int kMaxPairs = 32 * 31 / 2;
  // A placed piece is 64 * its nibble + its square. XOR with this and a mask gives it as Black sees it.
  static constexpr uint32_t kBlack = 8 * 64;
  enum Type { pawn, knight, bishop, rook, queen, king };

  struct Table {
    bool isPawnPairs;
    const int32_t* masks;
    // By pairOf.
    Buffer<int32_t> rowOf;
    // By square: where a pawn may stand that makes a pair with one there, in some view.
    uint64_t partners[64] = {};
  };

  struct Board {
    uint64_t occupied = 0, pawns = 0;
    uint16_t placed[64];
  };

  static uint32_t pairOf(uint32_t piece, uint32_t other) { return piece << 10 | other; }
  static int binOf(uint32_t row) { return row / kBinRun % kBins; }
  int32_t* binStarts(int slice) const { return &binStarts_[slice * (kBins + 2)]; }
  static size_t roomOf(int slice) { return size_t(slice) * 2 * kSlicePositions * kMaxRelations; }

  template <class Visit>
  IGN_INLINE void eachUse(int bin, Visit visit) const {
    for (int slice = 0; slice < batch_.slices(); slice++) {
      const uint32_t* uses = &uses_[roomOf(slice)];
      for (int i = binStarts(slice)[bin], end = binStarts(slice)[bin + 1]; i < end; i++) visit(uses[i]);
    }
  }

  static Table tabulate(const NnueRelation& relation, int firstRow) {
    Table table{relation.isPawnPairs, relation.masks.data(), Buffer<int32_t>(1 << 20)};
    std::fill_n(table.rowOf.data(), table.rowOf.size(), -1);
    uint64_t turns = 0;
    for (const int mask : relation.masks) turns |= 1ull << mask | 1ull << (mask ^ 7);
    const auto placed = [](int piece, int square) { return piece / 6 * kBlack + piece % 6 * 64 + square; };
    for (int entry = 0; entry < kRelationEntries; entry++) {
      const int row = relation.rowOf[entry], square = entry / 64 % 64, otherSquare = entry % 64;
      if (row < 0) continue;
      const uint32_t piece = placed(entry / 4096 / 12, square), other = placed(entry / 4096 % 12, otherSquare);
      int32_t& found = table.rowOf[pairOf(piece, other)];
      found = std::max(found, firstRow + row);
      if (!relation.isPawnPairs) continue;
      table.rowOf[pairOf(other, piece)] = found;
      for (uint64_t left = turns; left; left &= left - 1) {
        const int turn = __builtin_ctzll(left);
        table.partners[square ^ turn] |= 1ull << (otherSquare ^ turn);
        table.partners[otherSquare ^ turn] |= 1ull << (square ^ turn);
      }
    }
    return table;
  }

  static Board boardOf(const NnueSample& sample) {
    Board board;
    eachPiece(sample, [&](int nibble, int square) {
      // Type 6 is a rook that may castle.
      board.placed[square] = 64 * (nibble % 8 == 6 ? nibble - 6 + rook : nibble) + square;
      board.occupied |= 1ull << square;
      board.pawns |= uint64_t(nibble % 8 == pawn) << square;
    });
    return board;
  }

  void traceAttacks() {
    // The first four directions lead to higher squares, and every other one is a diagonal.
    const int files[8] = {1, 1, 0, -1, -1, -1, 0, 1}, ranks[8] = {0, 1, 1, 1, 0, -1, -1, -1};
    for (int from = 0; from < 64; from++) {
      for (int to = 0; to < 64; to++) {
        const int file = to % 8 - from % 8, rank = to / 8 - from / 8;
        const int distance = std::max(std::abs(file), std::abs(rank));
        const uint64_t bit = 1ull << to;
        if (std::abs(file * rank) == 2) reach_[knight][from] |= bit;
        if (std::abs(file * rank) == 1 && rank > 0) reach_[pawn][from] |= bit;
        if (std::abs(file * rank) == 1 && rank < 0) reach_[8 + pawn][from] |= bit;
        if (distance == 1) reach_[king][from] |= bit;
        for (int way = 0; distance && way < 8; way++) {
          if (file != distance * files[way] || rank != distance * ranks[way]) continue;
          rays_[from][way] |= bit;
          reach_[way % 2 ? bishop : rook][from] |= bit;
          reach_[queen][from] |= bit;
        }
      }
      for (int type = knight; type <= king; type++) reach_[8 + type][from] = reach_[type][from];
    }
  }

  int listThreats(const Board& board, uint32_t* pairs) const {
    int count = 0;
    for (uint64_t left = board.occupied; left; left &= left - 1) {
      const int from = __builtin_ctzll(left), piece = board.placed[from], type = piece / 64 % 8;
      uint64_t targets = reach_[piece / 64][from] & board.occupied;
      if (type >= bishop && type <= queen) {
        uint64_t nearest = 0;
        for (int way = 0; way < 4; way++) {
          const uint64_t above = rays_[from][way] & targets, below = rays_[from][4 + way] & targets;
          nearest |= (above & -above) | (below & 1ull << (63 - __builtin_clzll(below | 1)));
        }
        targets = nearest;
      }
      for (; targets; targets &= targets - 1) pairs[count++] = pairOf(piece, board.placed[__builtin_ctzll(targets)]);
    }
    return count;
  }

  static int listPawnPairs(const Board& board, const Table& table, uint32_t* pairs) {
    int count = 0;
    for (uint64_t left = board.pawns; left;) {
      const int from = __builtin_ctzll(left);
      left &= left - 1;
      for (uint64_t others = left & table.partners[from]; others; others &= others - 1)
        pairs[count++] = pairOf(board.placed[from], board.placed[__builtin_ctzll(others)]);
    }
    return count;
  }

  const Batch& batch_;
  std::vector<Table> tables_;
  // By slice: the rows in the order of the positions, and of the slots.
  Buffer<int32_t> found_, sorted_;
  // By slice, sorted by bin: a row's place in its bin, above a slot.
  Buffer<uint32_t> uses_;
  Buffer<int32_t> binStarts_, nextUser_;
  int binRows_ = 0;
  // By nibble and square, what a piece attacks on an empty board; and by square and direction.
  uint64_t reach_[16][64] = {}, rays_[64][8] = {};
};
