// As much of chess as following a game takes. Squares, pieces and moves are numbered as in the chess package.
namespace binpack {

using Bits = uint64_t;

enum { kPawn, kKnight, kBishop, kRook, kQueen, kKing, kCastlingRook, kNoPiece };
enum { kNormal, kPromotion, kEnPassant, kCastling };
constexpr int kNoSquare = 64;

constexpr Bits bitAt(int square) { return Bits(1) << square; }
constexpr Bits backRank(int colour) { return Bits(0xff) << 56 * colour; }
// A mask in place of a branch that could not be predicted.
constexpr Bits allIf(bool holds) { return -Bits(holds); }
inline int countOf(Bits bits) { return __builtin_popcountll(bits); }
inline int lowestOf(Bits bits) { return __builtin_ctzll(bits); }

// 8 KB in all, where magic tables would take 800 and push the trainer's rows out of the cache.
struct Steps {
  Bits pawn[2][64] = {}, knight[64] = {}, king[64] = {};
  // On the two diagonals, the rank and the file: the squares before this one, and those after it.
  alignas(32) Bits before[64][4] = {}, after[64][4] = {};
  // The place of a byte's n-th set bit.
  uint8_t nthBit[256][8] = {};

  constexpr Steps() {
    for (int from = 0; from < 64; from++) {
      for (int to = 0; to < 64; to++) {
        const int files = (to & 7) - (from & 7), ranks = (to >> 3) - (from >> 3);
        const int distance = files * files + ranks * ranks;
        if (distance == 2) pawn[ranks < 0][from] |= bitAt(to);
        if (distance == 5) knight[from] |= bitAt(to);
        if (distance == 1 || distance == 2) king[from] |= bitAt(to);
        const int line = files == ranks ? 0 : files == -ranks ? 1 : ranks == 0 ? 2 : files == 0 ? 3 : -1;
        if (distance > 0 && line >= 0) (to > from ? after : before)[from][line] |= bitAt(to);
      }
    }
    for (int byte = 0; byte < 256; byte++) {
      for (int bit = 0, n = 0; bit < 8; bit++) {
        if (byte >> bit & 1) nthBit[byte][n++] = uint8_t(bit);
      }
    }
  }
};
constexpr Steps kSteps;

// Where a piece of this type slides, on all four lines at once. Before the square, each piece hides those before it.
// After it, subtracting 1 flips every bit up to the nearest piece.
inline Bits slides(int square, int type, Bits occupied) {
  using Lines = Bits __attribute__((vector_size(32)));
  constexpr Bits kAll = ~Bits(0);
  alignas(32) static constexpr Bits kLinesOf[6][4] = {{}, {}, {kAll, kAll, 0, 0}, {0, 0, kAll, kAll}, {kAll, kAll, kAll, kAll}, {}};
  constexpr Lines kStep = {9, 7, 1, 8};
  Lines before, after, own;
  std::memcpy(&before, kSteps.before[square], sizeof before);
  std::memcpy(&after, kSteps.after[square], sizeof after);
  std::memcpy(&own, kLinesOf[type], sizeof own);
  Lines hidden = (before & occupied) >> kStep;
  hidden |= hidden >> kStep;
  hidden |= hidden >> 2 * kStep;
  hidden |= hidden >> 4 * kStep;
  const Lines above = after & occupied, seen = ((before & ~hidden) | (after & (above ^ (above - 1)))) & own;
  const Lines halves = seen | Lines{seen[2], seen[3], seen[0], seen[1]};
  return halves[0] | halves[1];
}

// Whether a slider sees the square, on all four lines at once. Before the square the nearest piece is the highest bit,
// so it is a slider if the sliders there make a larger number than the other pieces do.
inline bool isInSight(int square, Bits occupied, Bits theirs, const Bits* byType) {
  using Lines = int64_t __attribute__((vector_size(32)));
  constexpr Lines kDiagonal = {-1, -1, 0, 0};
  Lines before, after;
  std::memcpy(&before, kSteps.before[square], sizeof before);
  std::memcpy(&after, kSteps.after[square], sizeof after);
  const Lines sliders =
      ((kDiagonal & int64_t(byType[kBishop])) | (~kDiagonal & int64_t(byType[kRook])) | int64_t(byType[kQueen])) & int64_t(theirs);
  before &= int64_t(occupied);
  after &= int64_t(occupied);
  const Lines seen = ((before & sliders) > (before & ~sliders)) | (after & -after & sliders);
#if defined(__x86_64__) && IGN_VECTOR_BYTES >= 32
  return !_mm256_testz_si256(__m256i(seen), __m256i(seen));
#else
  const Lines halves = seen | Lines{seen[2], seen[3], seen[0], seen[1]};
  return halves[0] | halves[1];
#endif
}

// Standard chess only: a king that may castle stands on the e-file, and its rooks in the corners.
struct Position {
  uint8_t squares[64];
  Bits byType[8] = {}, byColour[2] = {}, castlingRooks = 0;
  int side = 0, enPassant = kNoSquare, halfmove = 0;

  Position() { std::memset(squares, kNoPiece, sizeof squares); }

  Bits occupied() const { return byColour[0] | byColour[1]; }
  int king(int colour) const { return lowestOf(byType[kKing] & byColour[colour]); }

  void put(int piece, int square) {
    squares[square] = uint8_t(piece);
    byType[piece & 7] |= bitAt(square);
    byColour[piece >> 3] |= bitAt(square);
  }

  // The square may be empty.
  int remove(int square) {
    const int piece = squares[square];
    squares[square] = kNoPiece;
    byType[piece & 7] &= ~bitAt(square);
    byColour[piece >> 3] &= ~bitAt(square);
    return piece;
  }

  // Pieces outside `present` neither attack nor block.
  bool isAttacked(int square, int by, Bits present) const {
    const Bits theirs = byColour[by] & present;
    const Bits leapers = (kSteps.pawn[by ^ 1][square] & byType[kPawn]) | (kSteps.knight[square] & byType[kKnight]) |
                         (kSteps.king[square] & byType[kKing]);
    return bool(leapers & theirs) | isInSight(square, present, theirs, byType);
  }
  bool isInCheck(int colour) const { return isAttacked(king(colour), colour ^ 1, occupied()); }

  // The square is kept only if the capture is legal.
  void offerEnPassant(int target) {
    for (Bits pawns = kSteps.pawn[side ^ 1][target] & byType[kPawn] & byColour[side]; pawns; pawns &= pawns - 1) {
      const Bits after = occupied() ^ (pawns & -pawns) ^ bitAt(target) ^ bitAt(target ^ 8);
      if (!isAttacked(king(side), side ^ 1, after)) enPassant = target;
    }
  }

  // Where the mover's piece could go but for pins and checks, castling apart. The kind of piece is as good as random
  // from move to move, so all kinds are worked out and masked, which is quicker than a mispredicted branch.
  Bits targets(int from) const {
    const int type = squares[from] & 7;
    const Bits all = occupied(), passed = Bits(enPassant != kNoSquare) << (enPassant & 63);
    const int turn = 8 + 48 * side;
    const auto ahead = [&](Bits bits) { return (bits << turn | bits >> (64 - turn)) & ~all; };
    const Bits step = ahead(bitAt(from)), thirdRank = Bits(0xff) << (16 + 24 * side);
    const Bits pawn = (kSteps.pawn[side][from] & (all | passed)) | step | ahead(step & thirdRank);
    const Bits byKind[] = {pawn, kSteps.knight[from], 0, 0, 0, kSteps.king[from]};
    return (byKind[type] | slides(from, type, all)) & ~byColour[side];
  }

  bool castle(int from, int rook) {
    const int kingTo = (from & 56) | (rook > from ? 6 : 2), rookTo = (from + kingTo) / 2;
    const Bits others = occupied() ^ bitAt(from) ^ bitAt(rook);
    if (others & (bitAt(kingTo) | bitAt(rookTo) | bitAt(rook > from ? rook : rook + 1))) return false;
    for (const int square : {from, rookTo, kingTo}) {
      if (isAttacked(square, side ^ 1, others)) return false;
    }
    put(remove(rook), rookTo);
    put(remove(from), kingTo);
    return true;
  }

  // Plays a move to one of its piece's targets, or a castling that the mover has the right to. False if it is illegal.
  bool play(int move) {
    const int from = move >> 6 & 63, to = move & 63, kind = move >> 14, piece = squares[from];
    const bool isPawn = (piece & 7) == kPawn;
    halfmove++;
    if (kind == kCastling) {
      if (!castle(from, to)) return false;
    } else {
      const int victim = remove(kind == kEnPassant ? to ^ 8 : to);
      halfmove &= allIf(!isPawn) & allIf(victim == kNoPiece);
      remove(from);
      put(piece + (kind & kPromotion) + (move >> 12 & 3), to);
    }
    castlingRooks &= ~(bitAt(from) | bitAt(to) | (allIf((piece & 7) == kKing) & backRank(side)));
    side ^= 1;
    enPassant = kNoSquare;
    if (allIf(isPawn) & allIf((from ^ to) == 16) & kSteps.pawn[side ^ 1][to ^ 8] & byType[kPawn]) offerEnPassant(to ^ 8);
    return !isInCheck(side ^ 1);
  }
};

}  // namespace binpack
