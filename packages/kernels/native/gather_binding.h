// Drawing a batch from a shuffled window. src/gather.ts documents the calls.
#pragma once

#include <algorithm>
#include <cstring>

#include "binding.h"
#include "buffer.h"

inline void bindGather(const Napi::CallbackInfo& call) {
  const auto samples = typedArray<uint32_t>(call[0], napi_uint32_array, "samples");
  const auto order = typedArray<uint32_t>(call[1], napi_uint32_array, "order");
  auto batch = typedArray<uint32_t>(call[3], napi_uint32_array, "batch");
  require(call[2].IsNumber() && call[2].As<Napi::Number>().Uint32Value() > 0, "words is out of range");
  const size_t words = call[2].As<Napi::Number>().Uint32Value(), count = order.ElementLength();
  require(count <= batch.ElementLength() / words, "batch has the wrong length");
  const size_t available = samples.ElementLength() / words;
  const uint32_t *from = samples.Data(), *numbers = order.Data();
  uint32_t* to = batch.Data();
  // Nearly every sample is a cache miss, so this many are asked for ahead.
  constexpr size_t kAhead = 24;
  for (size_t i = 0; i < count; i++) {
    const size_t number = numbers[i], ahead = numbers[std::min(i + kAhead, count - 1)];
    if (number >= available || ahead >= available) throw std::invalid_argument("order is out of range");
    __builtin_prefetch(from + ahead * words);
    __builtin_prefetch(from + ahead * words + words - 1);
    // An NNUE's sample. A copy of a fixed size needs no call.
    if (words == 8) std::memcpy(to + i * 8, from + number * 8, 8 * sizeof(uint32_t));
    else std::memcpy(to + i * words, from + number * words, words * sizeof(uint32_t));
  }
}

inline void bindPreferLargePages(const Napi::CallbackInfo& call) {
  auto words = typedArray<uint32_t>(call[0], napi_uint32_array, "words");
  preferLargePages(words.Data(), words.ByteLength());
}
