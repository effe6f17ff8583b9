// src/games.ts documents the call.
#pragma once

#include "../binpack/binding.h"
#include "decoder.h"

inline Napi::Value bindGames(const Napi::CallbackInfo& call) {
  const auto bytes = typedArray<uint8_t>(call[0], napi_uint8_array, "bytes");
  const Fields block(call[1]), arrays(block["columns"]);
  const ChessColumns columns = chessColumnsOf(block);
  auto source = typedArray<uint16_t>(arrays["source"], napi_uint16_array, "source");
  require(source.ElementLength() >= columns.capacity, "source has the wrong length");
  return Napi::Boolean::New(call.Env(), games::decode(bytes.Data(), bytes.ElementLength(), columns, source.Data()));
}
