#pragma once

#include <algorithm>

#include "../binding.h"
#include "interface.h"

template <class T>
Buffer<T> copyOfArray(const Fields& fields, const char* name, size_t length) {
  const auto array = typedArray<T>(fields[name], sizeof(T) == 2 ? napi_int16_array : napi_int32_array, name);
  require(array.ElementLength() == length, std::string(name) + " has the wrong length");
  Buffer<T> copy(length);
  std::copy_n(array.Data(), length, copy.data());
  return copy;
}

inline EvaluationNet readEvaluationNet(const Fields& fields) {
  EvaluationNet net;
  const std::string activation = fields.text("activation");
  const bool pairwise = activation == "pairwise", squared = activation == "squared";
  require(pairwise || squared || activation == "clipped", "unknown activation");
  net.activation = pairwise ? NnueActivation::pairwise : squared ? NnueActivation::squared : NnueActivation::clipped;
  net.width = fields.integer("width", 32, 4096, pairwise ? 64 : 32);
  net.stacks = fields.integer("stacks", 1, 32);
  const int rows = fields.integer("rowCount", 64, 1 << 17);
  net.anchors = fields.table("anchors", 2, 0, 15);
  net.planes = fields.table("planes", 32, -1, 15);
  const int planeCount = *std::max_element(net.planes.begin(), net.planes.end()) + 1;
  net.anchorRows = fields.table("anchorRows", 128, 0, rows - 64 * planeCount);
  net.anchorMasks = fields.table("anchorMasks", 128, 0, 63);
  net.stackOfCount = fields.table("stackOfCount", 33, 0, net.stacks - 1);
  net.bias = copyOfArray<int16_t>(fields, "bias", net.width);
  net.rows = copyOfArray<int16_t>(fields, "rows", size_t(rows) * net.width);
  net.psqt = copyOfArray<int32_t>(fields, "psqt", fields.flag("hasPsqt") ? rows * net.stacks : 0);

  const Napi::Value layers = fields["layers"];
  const uint32_t depth = squared ? 1 : 3;
  require(layers.IsArray() && layers.As<Napi::Array>().Length() == depth, "wrong number of layers");
  int inputs = pairwise ? net.width : 2 * net.width;
  for (uint32_t number = 0; number < depth; number++) {
    const Fields layer(layers.As<Napi::Array>().Get(number));
    const bool doubles = pairwise && number == 0;
    const int outputs = layer.integer("outputs", doubles ? 2 : 1, number + 1 == depth ? 1 : 128);
    net.layers.push_back({inputs, outputs, copyOfArray<int16_t>(layer, "weights", size_t(net.stacks) * outputs * inputs),
                          copyOfArray<int32_t>(layer, "biases", net.stacks * outputs)});
    inputs = ((doubles ? 2 * (outputs - 1) : outputs) + 31) / 32 * 32;
  }
  return net;
}

// Runs once for each node of a search, so it goes to Node-API directly.
inline napi_value evaluatePosition(napi_env env, napi_callback_info call) {
  size_t count = 1, length = 0;
  napi_value value;
  napi_typedarray_type type;
  void *evaluation, *words;
  napi_get_cb_info(env, call, &count, &value, nullptr, &evaluation);
  if (napi_get_typedarray_info(env, value, &type, &length, &words, nullptr, nullptr) != napi_ok ||
      type != napi_int32_array || length != kPositionWords) {
    napi_throw_type_error(env, nullptr, "a position is an Int32Array of 33 words");
    return nullptr;
  }
  napi_create_int32(env, static_cast<Evaluation*>(evaluation)->evaluate(static_cast<uint32_t*>(words)), &value);
  return value;
}

inline Napi::Value bindEvaluation(const Napi::CallbackInfo& call) {
  const std::string backend = call[1].ToString();
  EvaluationNet net = readEvaluationNet(Fields(call[0]));
  const int64_t bytes = net.rows.size() * sizeof(int16_t);
  std::unique_ptr<Evaluation> evaluation = IGN_SELECT(backend, createEvaluation)(std::move(net));
  napi_value created;
  const napi_status status = napi_create_function(call.Env(), "evaluate", NAPI_AUTO_LENGTH, evaluatePosition, evaluation.get(), &created);
  require(status == napi_ok, "cannot make a function");
  Napi::Function function(call.Env(), created);
  function.AddFinalizer(
      [bytes](Napi::BasicEnv env, Evaluation* unused) {
        delete unused;
        Napi::MemoryManagement::AdjustExternalMemory(env, -bytes);
      },
      evaluation.release());
  Napi::MemoryManagement::AdjustExternalMemory(call.Env(), bytes);
  return function;
}
