#pragma once

#include "../binding.h"
#include "interface.h"

inline ChessColumns chessColumnsOf(const Fields& block) {
  const Fields arrays(block["columns"]);
  ChessColumns columns;
  columns.capacity = block.integer("rows", 0, 1 << 26);
  const auto bind = [&](auto*& column, const char* name, napi_typedarray_type type, size_t width = 1) {
    auto array = typedArray<std::remove_reference_t<decltype(*column)>>(arrays[name], type, name);
    require(array.ElementLength() >= width * columns.capacity, std::string(name) + " has the wrong length");
    column = array.Data();
  };
  bind(columns.board, "board", napi_uint8_array, kPackedBoardBytes);
  bind(columns.side, "side", napi_uint8_array);
  bind(columns.enPassant, "enPassant", napi_uint8_array);
  bind(columns.flags, "flags", napi_uint8_array);
  bind(columns.halfmove, "halfmove", napi_uint16_array);
  bind(columns.fullmove, "fullmove", napi_uint16_array);
  bind(columns.move, "move", napi_uint16_array);
  bind(columns.ply, "ply", napi_uint16_array);
  bind(columns.game, "game", napi_uint32_array);
  bind(columns.score, "score", napi_int16_array);
  bind(columns.result, "result", napi_int8_array);
  return columns;
}

inline Napi::Value bindBinpack(const Napi::CallbackInfo& call) {
  const std::string backend = call[0].ToString();
  const auto bytes = typedArray<uint8_t>(call[1], napi_uint8_array, "bytes");
  const Fields block(call[2]), cursor(call[3]);
  const ChessColumns columns = chessColumnsOf(block);
  const size_t at = cursor.integer("at", 0, 1 << 30), rows = cursor.integer("rows", 0, int(columns.capacity));
  const size_t enoughRows = cursor.integer("enoughRows", 0, 1 << 30);

  const BinpackCursor end =
      IGN_SELECT(backend, decodeBinpack)(bytes.Data(), bytes.ElementLength(), columns, {at, rows}, enoughRows);
  Napi::Object result = Napi::Object::New(call.Env());
  result.Set("at", double(end.at));
  result.Set("rows", double(end.rows));
  return result;
}
