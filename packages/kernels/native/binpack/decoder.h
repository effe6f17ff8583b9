// The chains of a .binpack file that are plainly sound. It stops in front of any other, and leaves that one to its twin
// in the chess package, which knows the rare cases and says what is wrong.
#include "position.h"

namespace binpack {

// A nibble for each occupied square, ascending. Shifting 128 bits by a variable count is slow, so they are masked.
using Nibbles = uint64_t __attribute__((vector_size(16)));

struct NibbleMasks {
  // The lowest n nibbles. A damaged board may have a piece on every square.
  alignas(16) uint64_t below[65][2] = {};

  constexpr NibbleMasks() {
    for (int n = 0; n <= 64; n++) {
      for (int i = 0; i < n && i < 32; i++) below[n][i / 16] |= uint64_t(15) << 4 * (i % 16);
    }
  }
};
constexpr NibbleMasks kNibbleMasks;

inline Nibbles nibblesBelow(int n) {
  Nibbles mask;
  std::memcpy(&mask, kNibbleMasks.below[n], sizeof mask);
  return mask;
}
inline Nibbles blend(Nibbles mask, Nibbles inside, Nibbles outside) { return (inside & mask) | (outside & ~mask); }

inline Nibbles withoutNibble(Nibbles nibbles, int place) {
  return blend(nibblesBelow(place), nibbles, nibbles >> 4 | Nibbles{nibbles[1], 0} << 60);
}

inline Nibbles withNibble(Nibbles nibbles, int place, int piece, bool replaces) {
  const Nibbles above = blend(nibblesBelow(32 * replaces), nibbles, nibbles << 4 | Nibbles{0, nibbles[0]} >> 60);
  const uint64_t everywhere = piece * (~uint64_t(0) / 15);
  return blend(nibblesBelow(place), nibbles, blend(nibblesBelow(place + 1), Nibbles{everywhere, everywhere}, above));
}

constexpr size_t kStemBytes = 34;
enum { kPassedPawn = 12, kWhiteCastlingRook, kBlackCastlingRook, kBlackKingToMove };
enum { kInCheckFlag = 1, kTacticalFlag = 2 };

inline int bigEndian16(const uint8_t* bytes) { return bytes[0] << 8 | bytes[1]; }
inline int unzigzag(int code) { return (code >> 1) ^ -(code & 1); }
inline int choiceBits(int count) { return 31 - __builtin_clz(2 * count - 1); }

// Past the end it reads zeros.
inline uint64_t bigEndian64(const uint8_t* bytes, size_t at, size_t size) {
  uint64_t word = 0;
  if (at + 8 <= size) std::memcpy(&word, bytes + at, 8);
  else if (at < size) std::memcpy(&word, bytes + at, size - at);
  return __builtin_bswap64(word);
}

// Without branches, since the indices in a file are as good as random.
inline int nthSquare(Bits bits, int n) {
#if defined(__x86_64__) && IGN_VECTOR_BYTES == 64
  // Every CPU with AVX-512 has a quick pdep. Some with only AVX2 take hundreds of cycles for it.
  return lowestOf(_pdep_u64(bitAt(n), bits));
#else
  constexpr Bits kOnes = ~Bits(0) / 255;
  // Each byte of `totals` counts the set bits up to and including that byte.
  Bits totals = bits - (bits >> 1 & 0x55 * kOnes);
  totals = (totals & 0x33 * kOnes) + (totals >> 2 & 0x33 * kOnes);
  totals = ((totals + (totals >> 4)) & 0x0f * kOnes) * kOnes;
  const int shift = lowestOf(((totals | 0x80 * kOnes) - (n + 1) * kOnes) & 0x80 * kOnes) - 7;
  return shift + kSteps.nthBit[bits >> shift & 255][n - (totals << 8 >> shift & 255)];
#endif
}

inline Nibbles packAll(const Position& position) {
  uint64_t halves[2] = {};
  int n = 0;
  for (Bits bits = position.occupied(); bits; bits &= bits - 1, n++) {
    const bool mayCastle = bits & -bits & position.castlingRooks;
    halves[n / 16] |= uint64_t(position.squares[lowestOf(bits)] + (mayCastle ? kCastlingRook - kRook : 0)) << 4 * (n % 16);
  }
  return Nibbles{halves[0], halves[1]};
}

// After `piece` went from one square to another, and nothing else changed. `occupied` is from before.
inline Nibbles packMoved(Nibbles nibbles, Bits occupied, int from, int to, int piece) {
  nibbles = withoutNibble(nibbles, countOf(occupied & (bitAt(from) - 1)));
  return withNibble(nibbles, countOf((occupied ^ bitAt(from)) & (bitAt(to) - 1)), piece, occupied >> to & 1);
}

inline bool isSound(const Position& position, int colour) {
  const Bits own = position.byColour[colour], pawns = own & position.byType[kPawn];
  const Bits rooks = position.castlingRooks & backRank(colour);
  return countOf(own & position.byType[kKing]) == 1 && countOf(own) <= 16 && countOf(pawns) <= 8 &&
         !(pawns & (backRank(0) | backRank(1))) && (!rooks || position.king(colour) == 56 * colour + 4);
}

inline bool readStemBoard(const uint8_t* stem, Position& position) {
  const Bits occupied = bigEndian64(stem, 0, kStemBytes);
  if (countOf(occupied) > 32) return false;
  int passed = kNoSquare, n = 0;
  for (Bits bits = occupied; bits; bits &= bits - 1, n++) {
    const int square = lowestOf(bits), nibble = stem[8 + n / 2] >> 4 * (n & 1) & 15;
    if (nibble < kPassedPawn) {
      position.put((nibble & 1) << 3 | nibble >> 1, square);
    } else if (nibble == kPassedPawn) {
      position.put(square >> 5 << 3 | kPawn, square);
      passed = square ^ 8;
    } else if (nibble == kBlackKingToMove) {
      position.put(8 | kKing, square);
      position.side = 1;
    } else {
      const int colour = nibble - kWhiteCastlingRook;
      if (square != 56 * colour && square != 56 * colour + 7) return false;
      position.put(colour << 3 | kRook, square);
      position.castlingRooks |= bitAt(square);
    }
  }
  if (!isSound(position, 0) || !isSound(position, 1) || position.isInCheck(position.side ^ 1)) return false;
  if (passed == kNoSquare) return true;
  if (passed >> 3 != 5 - 3 * position.side || (occupied & (bitAt(passed) | bitAt(passed ^ 24)))) return false;
  position.offerEnPassant(passed);
  return true;
}

// What the move text lets one piece choose from.
struct Choices {
  const Position& position;
  const int from;
  const Bits targets = position.targets(from);
  const bool isPawn = (position.squares[from] & 7) == kPawn, promotes = isPawn & (from >> 3 == 6 - 5 * position.side);
  const Bits rooks = allIf((position.squares[from] & 7) == kKing) & position.castlingRooks & backRank(position.side);

  int count() const { return (countOf(targets) << 2 * promotes) + countOf(rooks); }

  int moveTo(int to, int promotion) const {
    const int kind = (allIf(promotes) & (kPromotion << 2 | promotion)) | (allIf(isPawn) & allIf(to == position.enPassant) & kEnPassant << 2);
    return kind << 12 | from << 6 | to;
  }
  int castlingWith(int rook) const { return kCastling << 14 | from << 6 | rook; }

  int move(int choice) const {
    const int target = choice >> 2 * promotes, castling = target - countOf(targets);
    return castling < 0 ? moveTo(nthSquare(targets, target), choice & 3) : castlingWith(nthSquare(rooks, castling));
  }

  bool include(int move) const {
    const int to = move & 63;
    if (rooks >> to & 1) return move == castlingWith(to);
    return (targets >> to & 1) && move == moveTo(to, move >> 12 & 3);
  }
};

// The columns that no move affects, each in a loop that the compiler can vectorise.
inline void fillFromStem(ChessColumns columns, size_t first, int count, int side, int result, int ply) {
  for (int i = 0; i < count; i++) columns.side[first + i] = uint8_t(side ^ (i & 1));
  for (int i = 0; i < count; i++) columns.result[first + i] = int8_t(i & 1 ? -result : result);
  for (int i = 0; i < count; i++) columns.ply[first + i] = uint16_t(ply + i);
  for (int i = 0; i < count; i++) columns.fullmove[first + i] = uint16_t((ply + i) / 2 + 1);
  std::fill_n(columns.game + first, count, uint32_t(first + 1));
}

// Moves `cursor` past the chain there, or returns false.
inline bool decodeChain(const uint8_t* bytes, size_t size, const ChessColumns& columns, BinpackCursor& cursor) {
  if (cursor.at + kStemBytes > size) return false;
  const uint8_t* stem = bytes + cursor.at;
  const size_t lastRow = cursor.rows + bigEndian16(stem + 32);
  Position position;
  if (lastRow >= columns.capacity || !readStemBoard(stem, position)) return false;
  // Stems swap the kind numbers of castling and en passant.
  const int code = bigEndian16(stem + 24), stemKind = code >> 14;
  int move = (code >> 2 & 0xfff) | (code & 3) << 12 | (stemKind ^ stemKind >> 1) << 14;
  int score = unzigzag(bigEndian16(stem + 26));
  const int side = position.side, result = unzigzag(stem[28] >> 6), ply = bigEndian16(stem + 28) & 0x3fff;
  position.halfmove = bigEndian16(stem + 30);
  const int stemFrom = move >> 6 & 63;
  const auto isPossible = [&] {
    return (position.byColour[position.side] >> stemFrom & 1) && Choices{position, stemFrom}.include(move);
  };
  if (result < -1 || (move ? !isPossible() : lastRow > cursor.rows)) return false;

  Nibbles nibbles = packAll(position);
  size_t bit = 8 * (cursor.at + kStemBytes);
  for (size_t row = cursor.rows;; row++) {
    const Bits occupied = position.occupied(), castlingRooks = position.castlingRooks;
    const int from = move >> 6 & 63, to = move & 63, kind = move >> 14;
    const int isTactical = ((kind ^ kind >> 1) | int(position.byColour[position.side ^ 1] >> to)) & (move != 0);
    std::memcpy(columns.board + row * kPackedBoardBytes, &occupied, 8);
    std::memcpy(columns.board + row * kPackedBoardBytes + 8, &nibbles, 16);
    columns.enPassant[row] = uint8_t(position.enPassant);
    columns.halfmove[row] = uint16_t(position.halfmove);
    columns.move[row] = uint16_t(move);
    columns.score[row] = int16_t(score);
    columns.flags[row] = uint8_t(position.isInCheck(position.side) * kInCheckFlag + isTactical * kTacticalFlag);
    // Known before the move is played, so that the next record need not wait for that.
    const Bits own = position.byColour[position.side ^ 1] & ~bitAt(kind == kEnPassant ? to ^ 8 : to);
    if (move && !position.play(move)) return false;
    if (row == lastRow) break;
    const bool isSimple = kind < kEnPassant && position.castlingRooks == castlingRooks;
    nibbles = isSimple ? packMoved(nibbles, occupied, from, to, position.squares[to]) : packAll(position);

    // A record takes at most 4 bits for its piece, 5 for its target and 20 for its score.
    uint64_t text = bigEndian64(bytes, bit / 8, size) << bit % 8;
    const auto take = [&](int count) {
      const int value = int(text >> 1 >> (63 - count));
      text <<= count;
      bit += count;
      return value;
    };
    const int piece = take(choiceBits(countOf(own)));
    if (piece >= countOf(own)) return false;
    const Choices choices{position, nthSquare(own, piece)};
    if (choices.count() == 0) return false;
    const int choice = take(choiceBits(choices.count()));
    if (choice >= choices.count()) return false;
    move = choices.move(choice);

    // Groups of five bits, of which the first says that another follows. The lowest four bits of the value come first.
    const uint32_t groups = uint32_t(text >> 32), lastGroups = ~groups & 0x84210000;
    if (!lastGroups) return false;
    const int scoreBits = __builtin_clz(lastGroups) + 5;
    const uint32_t used = groups & ~(~0u >> scoreBits);
    score = int16_t(unzigzag((used >> 27 & 15) | (used >> 18 & 0xf0) | (used >> 9 & 0xf00) | (used & 0xf000)) - score);
    bit += scoreBits;
    if (bit > 8 * size) return false;
  }
  fillFromStem(columns, cursor.rows, int(lastRow + 1 - cursor.rows), side, result, ply);
  cursor = {(bit + 7) / 8, lastRow + 1};
  return true;
}

}  // namespace binpack

__attribute__((flatten)) BinpackCursor decodeBinpack(const uint8_t* bytes, size_t size, const ChessColumns& columns, BinpackCursor cursor,
                            size_t enoughRows) {
  while (cursor.rows < enoughRows && binpack::decodeChain(bytes, size, columns, cursor)) continue;
  return cursor;
}
