// Derives the rows of a block of stored chess games. Its twin, chess/src/stored, says what the bits mean.
namespace games {

using binpack::bitAt, binpack::countOf, binpack::Nibbles, binpack::withNibble, binpack::withoutNibble;

enum { kSide, kEnPassant, kHalfmove, kFullmove, kMoveKind, kResult, kPly, kGameLow, kGameHigh, kSource, kFlags, kFields };
constexpr int kHeadBits = 14, kStepBits = 4, kWholeBoard = 63, kNoPiece = 7, kNoSquare = 64;
constexpr int kSquares = 0xfff, kLeftOut = 1 << 13;

// Past the end it reads zeros.
struct BitReader {
  const uint8_t* bytes;
  size_t size, at = 0;

  uint32_t peek() const {
    uint32_t word = 0;
    if (at / 8 + 4 <= size) std::memcpy(&word, bytes + at / 8, 4);
    return word >> at % 8;
  }
  int read(int count) {
    const int bits = int(peek()) & ((1 << count) - 1);
    at += count;
    return bits;
  }
  uint64_t read64() {
    uint64_t bits = 0;
    for (int shift = 0; shift < 64; shift += 16) bits |= uint64_t(read(16)) << shift;
    return bits;
  }
  int readSigned() {
    const uint32_t bits = peek();
    const int width = 0x10090705 >> 8 * (bits & 3) & 31, folded = int(bits >> 2) & ((1 << width) - 1);
    at += 2 + width;
    return (folded >> 1) ^ -(folded & 1);
  }
  bool isWithin() const { return (at + 7) / 8 + 4 <= size; }
};

struct Board {
  uint64_t occupied = 0;
  Nibbles nibbles = {};

  bool holds(int square) const { return occupied >> square & 1; }
  int placeOf(int square) const { return countOf(occupied & (bitAt(square) - 1)); }

  int take(int square) {
    const int place = placeOf(square), piece = int(nibbles[place >> 4 & 1] >> 4 * (place & 15)) & 15;
    nibbles = withoutNibble(nibbles, place);
    occupied ^= bitAt(square);
    return piece;
  }

  void put(int square, int piece) {
    nibbles = withNibble(nibbles, placeOf(square), piece, holds(square));
    occupied |= bitAt(square);
  }
};

struct Prediction {
  Board board;
  int fields[kFields] = {}, score = 0, squares = 0;

  void advance(int steps) {
    const int from = squares >> 6, to = squares & 63, turns = steps & 1;
    fields[kHalfmove] += steps;
    if (from != to && board.holds(from)) {
      const int piece = board.take(from), resets = -int(board.holds(to) | ((piece & 7) == 0));
      fields[kHalfmove] ^= (fields[kHalfmove] ^ (steps - 1)) & resets;
      board.put(to, piece);
    }
    fields[kFullmove] += (steps + (fields[kSide] & 1)) >> 1;
    fields[kPly] += steps;
    fields[kEnPassant] = kNoSquare;
    fields[kMoveKind] = 0;
    fields[kSide] ^= turns;
    if (turns) fields[kResult] = -fields[kResult], score = -score;
  }

  void begin(int head) {
    squares = head & kSquares;
    fields[kFlags] = (fields[kFlags] & ~3) | (head >> 12 & 1) | ((squares != 0) & board.holds(head & 63)) << 1;
  }

  // Gives the ply's own head.
  int correct(BitReader& bits, int changes) {
    advance(bits.read(kStepBits));
    if (changes == kWholeBoard) {
      board.occupied = bits.read64();
      const uint64_t low = bits.read64();
      board.nibbles = Nibbles{low, bits.read64()};
    }
    for (int change = 1; change < changes && changes != kWholeBoard; change++) {
      const int square = bits.read(6), piece = bits.read(4);
      if (piece != kNoPiece) board.put(square, piece);
      else if (board.holds(square)) board.take(square);
    }
    const int head = bits.read(kHeadBits);
    begin(head);
    for (int wrong = bits.read(kFields); wrong; wrong &= wrong - 1) fields[__builtin_ctz(wrong)] += bits.readSigned();
    return head;
  }
};

}  // namespace games

__attribute__((flatten)) bool decodeGames(const uint8_t* bytes, size_t size, const ChessColumns columns, uint16_t* source) {
  using namespace games;
  BitReader bits{bytes, size};
  Prediction ply;
  const int* const fields = ply.fields;
  for (size_t row = 0; row < columns.capacity;) {
    int head = bits.read(kHeadBits);
    if (__builtin_expect(((head ^ head >> 6) & 63) == 0, 0) && (head & kSquares)) {
      head = ply.correct(bits, head & 63);
    } else {
      ply.advance(1);
      ply.begin(head);
    }
    ply.score += bits.readSigned();
    if (!bits.isWithin()) return false;
    // A ply that was left out is written over by the next, as a branch on that could not be predicted.
    std::memcpy(columns.board + row * kPackedBoardBytes, &ply.board.occupied, 8);
    std::memcpy(columns.board + row * kPackedBoardBytes + 8, &ply.board.nibbles, 16);
    columns.side[row] = uint8_t(fields[kSide]);
    columns.enPassant[row] = uint8_t(fields[kEnPassant]);
    columns.halfmove[row] = uint16_t(fields[kHalfmove]);
    columns.fullmove[row] = uint16_t(fields[kFullmove]);
    columns.move[row] = uint16_t(ply.squares | uint32_t(fields[kMoveKind]) << 12);
    columns.score[row] = int16_t(ply.score);
    columns.result[row] = int8_t(fields[kResult]);
    columns.ply[row] = uint16_t(fields[kPly]);
    columns.game[row] = uint16_t(fields[kGameLow]) | uint32_t(fields[kGameHigh]) << 16;
    columns.flags[row] = uint8_t(fields[kFlags]);
    source[row] = uint16_t(fields[kSource]);
    row += !(head & kLeftOut);
  }
  return true;
}
