#include "binding.h"
#include "binpack/binding.h"
#include "evaluation/binding.h"
#include "fm/binding.h"
#include "games/binding.h"
#include "nnue/binding.h"
#include "reversi/binding.h"
#include "system_binding.h"

static Napi::Object initialise(Napi::Env env, Napi::Object exports) {
  bindSystem(env, exports);
  exports.Set("NnueKernel", NnueBinding::define(env));
  exports.Set("createEvaluation", Napi::Function::New<bindEvaluation>(env));
  exports.Set("FmKernel", FmBinding::define(env));
  exports.Set("createReversiTree", Napi::Function::New<bindReversiTree>(env));
  exports.Set("decodeBinpack", Napi::Function::New<bindBinpack>(env));
  exports.Set("decodeGames", Napi::Function::New<bindGames>(env));
  return exports;
}

NODE_API_MODULE(kernels, initialise)
