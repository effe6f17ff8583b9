// Decoding Stockfish's .binpack into a chess data set's columns. src/binpack.ts documents the call.
#pragma once

#include <cstddef>
#include <cstdint>

#include "../targets.h"

constexpr size_t kPackedBoardBytes = 24;

struct ChessColumns {
  size_t capacity;
  uint8_t *board, *side, *enPassant, *flags;
  uint16_t *halfmove, *fullmove, *move, *ply;
  uint32_t* game;
  int16_t* score;
  int8_t* result;
};

// A place in the bytes, and the rows that are filled.
struct BinpackCursor {
  size_t at, rows;
};

IGN_DECLARE(BinpackCursor decodeBinpack(const uint8_t* bytes, size_t size, const ChessColumns& columns,
                                        BinpackCursor cursor, size_t enoughRows))
