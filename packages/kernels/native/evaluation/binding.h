#pragma once

#include <algorithm>

#include "../binding.h"
#include "../nnue/read_plan.h"
#include "interface.h"

template <class T>
Buffer<T> copyOfArray(const Fields& fields, const char* name, size_t length, bool isFloat = false) {
  const auto type = isFloat ? napi_float32_array : sizeof(T) == 2 ? napi_int16_array : napi_int32_array;
  const auto array = typedArray<T>(fields[name], type, name);
  require(array.ElementLength() == length, std::string(name) + " has the wrong length");
  Buffer<T> copy(length);
  std::copy_n(array.Data(), length, copy.data());
  return copy;
}

inline EvaluationNet readEvaluationNet(const Fields& planFields, const Fields& fields) {
  EvaluationNet net;
  const NnuePlan& plan = net.plan = nnue_plan::read(planFields);
  const int rows = fields.integer("rowCount", 64, 1 << 17);
  const int planeCount = *std::max_element(plan.planes.begin(), plan.planes.end()) + 1;
  net.anchorRows = fields.table("anchorRows", 128, 0, rows - 64 * planeCount);
  net.bias = copyOfArray<int16_t>(fields, "bias", plan.width);
  const uint32_t tables = 1 + plan.relations.size(), layers = plan.layers.size();
  for (const Fields& table : nnue_plan::readList(fields, "tables", tables, tables)) {
    const size_t count = net.tables.empty() ? rows : plan.relations[net.tables.size() - 1].rows;
    net.tables.push_back({copyOfArray<int16_t>(table, "rows", count * plan.width),
                          copyOfArray<int32_t>(table, "psqt", plan.hasPsqt ? count * plan.outputBuckets : 0)});
  }
  for (const Fields& layer : nnue_plan::readList(fields, "layers", layers, layers)) {
    const NnueLayer& shape = plan.layers[net.layers.size()];
    const size_t outputs = plan.outputBuckets * shape.outputs;
    const bool takesFloats = shape.arithmetic == NnueArithmetic::floats;
    net.layers.push_back({copyOfArray<int32_t>(layer, "weights", outputs * shape.inputs, takesFloats),
                          copyOfArray<int32_t>(layer, "biases", outputs, shape.givesFloats)});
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
    napi_throw_type_error(env, nullptr, "a position is an Int32Array of 34 words");
    return nullptr;
  }
  napi_create_double(env, static_cast<Evaluation*>(evaluation)->evaluate(static_cast<uint32_t*>(words)), &value);
  return value;
}

inline Napi::Value bindEvaluation(const Napi::CallbackInfo& call) {
  const std::string backend = call[2].ToString();
  EvaluationNet net = readEvaluationNet(Fields(call[0]), Fields(call[1]));
  int64_t bytes = 0;
  for (const EvaluationTable& table : net.tables) bytes += table.rows.size() * sizeof(int16_t);
  std::unique_ptr<Evaluation> evaluation = IGN_SELECT(backend, createEvaluation)(std::move(net));
  napi_value created;
  const napi_status status =
      napi_create_function(call.Env(), "evaluate", NAPI_AUTO_LENGTH, evaluatePosition, evaluation.get(), &created);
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
