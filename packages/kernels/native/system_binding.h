// The exports that belong to no kernel: what the CPU can run, batches, the pools' times and Windows' jobs.
#pragma once

#include <memory>

#include "binding.h"
#include "gather_binding.h"
#include "phase_times.h"
#include "process_job.h"
#include "targets.h"

inline Napi::Value bindPhaseTimes(const Napi::CallbackInfo& call) {
  const std::string next = call[0].ToString();
  require(next == "off" || next == "measured" || next == "estimated", "unknown way of timing");
  const PhaseTiming timing = next == "off"        ? PhaseTiming::off
                             : next == "measured" ? PhaseTiming::measured
                                                  : PhaseTiming::estimated;
  Napi::Array phases = Napi::Array::New(call.Env());
  for (const PhaseTime& time : takePhaseTimes(timing)) {
    Napi::Object phase = Napi::Object::New(call.Env());
    phase.Set("name", time.name);
    phase.Set("runs", time.runs);
    phase.Set("jobs", time.jobs);
    phase.Set("before", time.before);
    phase.Set("elapsed", time.elapsed);
    phase.Set("work", time.work);
    phase.Set("longestJob", time.longestJob);
    phases.Set(phases.Length(), phase);
  }
  return phases;
}

// Gives a function that closes the job, or undefined.
inline Napi::Value bindProcessJob(const Napi::CallbackInfo& call) {
  require(call[0].IsNumber(), "the process id must be a number");
  void* const job = openProcessJob(call[0].As<Napi::Number>().Uint32Value());
  if (!job) return call.Env().Undefined();
  const auto open = std::make_shared<std::unique_ptr<void, void (*)(void*)>>(job, closeProcessJob);
  return Napi::Function::New(call.Env(), [open](const Napi::CallbackInfo&) { open->reset(); });
}

inline void bindSystem(Napi::Env env, Napi::Object exports) {
  Napi::Array backends = Napi::Array::New(env);
  for (const auto& name : supportedBackends()) backends.Set(backends.Length(), name);
  exports.Set("backends", backends);
  exports.Set("gatherSamples", Napi::Function::New<bindGather>(env));
  exports.Set("preferLargePages", Napi::Function::New<bindPreferLargePages>(env));
  exports.Set("takePhaseTimes", Napi::Function::New<bindPhaseTimes>(env));
  exports.Set("openProcessJob", Napi::Function::New<bindProcessJob>(env));
}
