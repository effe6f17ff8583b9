#pragma once

#include <algorithm>
#include <cstring>

#include "../binding.h"
#include "interface.h"

// Checks that no board can lead outside a table.
inline PatternTables readPatternTables(Napi::Value value) {
  PatternTables tables;
  if (value.IsUndefined()) {
    tables.worths.resize(64 * kFmMaxPatterns);
    tables.emptyCodes.resize(kFmMaxPatterns);
    return tables;
  }
  const Fields fields(value);
  const auto lengthOf = [&](const char* name) { return typedArray<int32_t>(fields[name], napi_int32_array, name).ElementLength(); };
  const auto weights = typedArray<int16_t>(fields["weights"], napi_int16_array, "weights");
  tables.weights.assign(weights.Data(), weights.Data() + weights.ElementLength());
  const int slots = int(std::min<size_t>(tables.weights.size() / kReversiPlies, 1 << 24));
  const int codes = int(std::min<size_t>(lengthOf("slots"), 1 << 24));
  tables.slots = fields.table("slots", codes, 0, slots - 1);
  // Two more codes: one without a weight for the patterns that fill the vectors, and the bias.
  tables.slots.insert(tables.slots.end(), {-1, slots - 1});
  tables.patterns = int(std::min<size_t>(lengthOf("firstCodes"), kFmMaxPatterns));
  require(slots > 0 && tables.patterns > 0, "the net is empty");
  const auto firstCodes = fields.table("firstCodes", tables.patterns, 0, codes);
  tables.worths = fields.table("worths", 64 * kFmMaxPatterns, 0, 1 << 16);
  tables.emptyCodes = firstCodes;
  tables.emptyCodes.resize(kFmMaxPatterns, codes);
  for (size_t at = 0; at < tables.worths.size(); at++) tables.emptyCodes[at % kFmMaxPatterns] += 2 * tables.worths[at];
  require(*std::max_element(tables.emptyCodes.begin(), tables.emptyCodes.end()) <= codes, "worths is out of range");

  const size_t width = fields.integer("width", 0, 1024);
  if (width == 0) return tables;
  const auto firstRows = fields.table("firstRows", tables.patterns, -1, 1 << 24);
  const auto latents = typedArray<int8_t>(fields["latents"], napi_int8_array, "latents");
  const size_t rows = latents.ElementLength() / width;
  tables.stride = int(width + kLatentLanes - 1) / kLatentLanes * kLatentLanes;
  tables.latents = Buffer<int8_t>((rows + 1) * tables.stride);
  require(tables.latents.size() <= INT32_MAX, "latents is too long");
  for (size_t row = 0; row < rows; row++) std::memcpy(&tables.latents[(row + 1) * tables.stride], latents.Data() + row * width, width);
  for (int pattern = 0; pattern < tables.patterns; pattern++) {
    if (firstRows[pattern] < 0) continue;
    const int offset = firstRows[pattern] - firstCodes[pattern];
    require(size_t(tables.emptyCodes[pattern] + offset) < rows, "firstRows is out of range");
    tables.latentEnd = pattern + 1;
    tables.rowOffsets[pattern] = offset + 1;
    tables.rowBytes[pattern] = tables.stride;
  }
  return tables;
}

// The first four arguments are the halves of the two bitboards.
inline ReversiBoard readReversiBoard(const Napi::CallbackInfo& call) {
  const auto half = [&](int number) { return uint64_t(call[number].As<Napi::Number>().Uint32Value()); };
  const ReversiBoard board{half(0) | half(1) << 32, half(2) | half(3) << 32};
  if (board.mover & board.other || __builtin_popcountll(board.mover | board.other) < 4) throw std::invalid_argument("not a position");
  return board;
}

inline Napi::Value bindReversiTree(const Napi::CallbackInfo& call) {
  struct Search {
    PatternTables tables;
    std::unique_ptr<ReversiTree> tree;
  };
  const std::string backend = Fields(call[1]).text("backend");
  const auto search = std::make_shared<Search>(Search{readPatternTables(call[0]), nullptr});
  search->tree = IGN_SELECT(backend, createReversiTree)(search->tables);
  const auto within = [](Napi::Value value, int low, int high) { return std::clamp(value.As<Napi::Number>().Int32Value(), low, high); };

  Napi::Object result = Napi::Object::New(call.Env());
  result.Set("value", Napi::Function::New(call.Env(), [search, within](const Napi::CallbackInfo& call) {
               constexpr int kMost = 65 * 128;
               const double found = search->tree->value(readReversiBoard(call), within(call[4], 0, 60), within(call[5], -kMost, kMost),
                                                        within(call[6], -kMost, kMost), call[7].As<Napi::Number>());
               return Napi::Number::New(call.Env(), found);
             }));
  result.Set("bound", Napi::Function::New(call.Env(), [search, within](const Napi::CallbackInfo& call) {
               return Napi::Number::New(call.Env(), search->tree->bound(readReversiBoard(call), within(call[4], -65, 64)));
             }));
  return result;
}
