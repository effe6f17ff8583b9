#pragma once

#include "../binpack/binding.h"
#include "interface.h"

inline Napi::Value bindGames(const Napi::CallbackInfo& call) {
  const std::string backend = call[0].ToString();
  const auto bytes = typedArray<uint8_t>(call[1], napi_uint8_array, "bytes");
  const Fields block(call[2]), arrays(block["columns"]);
  const ChessColumns columns = chessColumnsOf(block);
  auto source = typedArray<uint16_t>(arrays["source"], napi_uint16_array, "source");
  require(source.ElementLength() >= columns.capacity, "source has the wrong length");
  const auto decode = IGN_SELECT(backend, decodeGames);
  return Napi::Boolean::New(call.Env(), decode(bytes.Data(), bytes.ElementLength(), columns, source.Data()));
}
