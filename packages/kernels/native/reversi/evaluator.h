// The values of a search's leaves, in 1/128. Without patterns it counts mobility and corners.

// Each pattern's place in the table of all codes, as the side to move sees the board and as the other side does.
struct PatternCodes {
  static constexpr int kVectors = kFmMaxPatterns / kLanes;
  Words mover[kVectors], other[kVectors];
};

class PatternEvaluator {
 public:
  explicit PatternEvaluator(const PatternTables& tables) : tables_(tables), blocks_(kReversiPlies * tables.slots.size()) {}

  bool hasPatterns() const { return tables_.patterns > 0; }

  // A digit is 0 for a piece of the viewer, 1 for the other side's and 2 for an empty square.
  void read(ReversiBoard board, PatternCodes& codes) const {
    Words movers[PatternCodes::kVectors], others[PatternCodes::kVectors];
    sumWorths(board.mover, movers);
    sumWorths(board.other, others);
    for (int i = 0; i < PatternCodes::kVectors; i++) {
      const Words empty = load<Words>(&tables_.emptyCodes[i * kLanes]);
      codes.mover[i] = empty - 2 * movers[i] - others[i];
      codes.other[i] = empty - 2 * others[i] - movers[i];
    }
  }

  IGN_INLINE void play(const PatternCodes& before, int square, uint64_t flipped, PatternCodes& after) const {
    Words turned[PatternCodes::kVectors];
    sumWorths(flipped, turned);
    for (int i = 0; i < PatternCodes::kVectors; i++) {
      const Words placed = worth(square, i);
      after.mover[i] = before.other[i] - placed + turned[i];
      after.other[i] = before.mover[i] - 2 * placed - turned[i];
    }
  }

  IGN_INLINE int value(ReversiBoard board, const PatternCodes& codes) {
    if (!hasPatterns()) return 128 * (mobility(board) - mobility(afterPass(board)));
    const int32_t* places = reinterpret_cast<const int32_t*>(codes.mover);
    const int16_t* block = blockOf(countSquares(board.mover | board.other) - 4);
    int sum = block[tables_.slots.size() - 1];
    // Unrolled whole, each place is taken out of a vector, which is slower than a load.
#pragma GCC unroll 8
    for (int pattern = 0; pattern < kFmMaxPatterns; pattern++) sum += block[places[pattern]];
    return sum + int(sumPairs(codes) / 128);
  }

 private:
  IGN_INLINE Words worth(int square, int vector) const { return load<Words>(&tables_.worths[square * kFmMaxPatterns + vector * kLanes]); }

  IGN_INLINE void sumWorths(uint64_t squares, Words* sums) const {
    for (int i = 0; i < PatternCodes::kVectors; i++) sums[i] = Words{};
    for (; squares; squares &= squares - 1) {
      for (int i = 0; i < PatternCodes::kVectors; i++) sums[i] += worth(firstSquare(squares), i);
    }
  }

  // Corners count for a side, and a piece diagonally beside an empty corner against it.
  static int mobility(ReversiBoard board) {
    const uint64_t open = emptySquares(board) & kCorners;
    const uint64_t risky = (open << 9 | open << 7 | open >> 7 | open >> 9) & 0x0042000000004200;
    return 2 * countSquares(legalMoves(board)) + 10 * countSquares(board.mover & kCorners) - 6 * countSquares(board.mover & risky);
  }

  // A ply's weights by code, unpacked on first use.
  IGN_INLINE const int16_t* blockOf(int ply) {
    if (!(unpacked_ >> ply & 1)) unpack(ply);
    return &blocks_[ply * tables_.slots.size()];
  }

  __attribute__((noinline)) void unpack(int ply) {
    const size_t codes = tables_.slots.size();
    const int16_t* weights = &tables_.weights[ply * (tables_.weights.size() / kReversiPlies)];
    for (size_t code = 0; code < codes; code++) blocks_[ply * codes + code] = tables_.slots[code] < 0 ? 0 : weights[tables_.slots[code]];
    unpacked_ |= uint64_t(1) << ply;
  }

  // The sum of dot products over all pairs of the rows: half of the squared sum less the summed squares.
  IGN_INLINE int64_t sumPairs(const PatternCodes& codes) const {
    constexpr int kParts = kLatentLanes / (2 * kLanes);
    const int stride = tables_.stride;
    alignas(64) uint32_t starts[kFmMaxPatterns];
    for (int i = 0; i < PatternCodes::kVectors; i++) {
      const Words rows = codes.mover[i] + load<Words>(&tables_.rowOffsets[i * kLanes]);
      store(starts + i * kLanes, rows * load<Words>(&tables_.rowBytes[i * kLanes]));
    }
    int64_t twice = 0;
    for (int first = 0; first < stride; first += kLatentLanes) {
      Halves sums[kParts] = {};
      // Two totals, so that a row need not wait for the one before.
      Words squares[2] = {};
#pragma GCC unroll 4
      for (int pattern = 0; pattern < tables_.latentEnd; pattern += 2) {
        for (int i = 0; i < 2 * kParts; i++) {
          const Halves lanes = widenSigned(&tables_.latents[first + 2 * kLanes * (i / 2)] + starts[pattern + i % 2]);
          sums[i / 2] += lanes;
          squares[i % 2] = dot2(squares[i % 2], (Words)lanes, (Words)lanes);
        }
      }
      Words difference = -squares[0] - squares[1];
      for (const Halves sum : sums) difference = dot2(difference, (Words)sum, (Words)sum);
      // At most 32 × (48 × 128)², which fits.
      int32_t total = 0;
      for (int lane = 0; lane < kLanes; lane++) total += difference[lane];
      twice += total;
    }
    return twice / 2;
  }

  static IGN_INLINE Halves widenSigned(const int8_t* bytes) {
#if IGN_VECTOR_BYTES == 64
    return (Halves)_mm512_cvtepi8_epi16(load<__m256i>(bytes));
#elif IGN_VECTOR_BYTES == 32
    return (Halves)_mm256_cvtepi8_epi16(load<__m128i>(bytes));
#else
    return widen(reinterpret_cast<const uint8_t*>(bytes)) << 8 >> 8;
#endif
  }

  const PatternTables& tables_;
  Buffer<int16_t> blocks_;
  uint64_t unpacked_ = 0;
};
