#pragma once

#include <stdexcept>
#include <string>
#include <vector>

// IGN_DECLARE(signature) declares a function that loops.h defines once for each instruction set.
// IGN_SELECT(backend, name) gives the one for a backend, and throws if this CPU cannot run it.
#if defined(__x86_64__)
#define IGN_DECLARE(...) \
  namespace avx512 {     \
  __VA_ARGS__;           \
  }                      \
  namespace avx2 {       \
  __VA_ARGS__;           \
  }                      \
  namespace portable {   \
  __VA_ARGS__;           \
  }
#define IGN_SELECT(backend, name) \
  (requireBackend(backend) == "avx512" ? avx512::name : backend == "avx2" ? avx2::name : portable::name)
#else
#define IGN_DECLARE(...) \
  namespace portable {   \
  __VA_ARGS__;           \
  }
#define IGN_SELECT(backend, name) (requireBackend(backend), portable::name)
#endif

// The fastest first.
inline std::vector<std::string> supportedBackends() {
  std::vector<std::string> names;
#if defined(__x86_64__)
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") && __builtin_cpu_supports("popcnt")) {
    if (__builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq") &&
        __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512vnni")) {
      names.push_back("avx512");
    }
    names.push_back("avx2");
  }
#endif
  names.push_back("portable");
  return names;
}

inline const std::string& requireBackend(const std::string& backend) {
  for (const auto& name : supportedBackends()) {
    if (name == backend) return backend;
  }
  throw std::invalid_argument("this CPU cannot run the backend " + backend);
}
