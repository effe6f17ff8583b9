// Decoding stored games into a chess data set's columns. src/games.ts documents the call.
#pragma once

#include "../binpack/interface.h"

IGN_DECLARE(bool decodeGames(const uint8_t* bytes, size_t size, ChessColumns columns, uint16_t* source))
