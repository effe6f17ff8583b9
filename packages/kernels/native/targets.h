#pragma once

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
#elif defined(__aarch64__)
#define IGN_DECLARE(...) \
  namespace neon {       \
  __VA_ARGS__;           \
  }                      \
  namespace portable {   \
  __VA_ARGS__;           \
  }
#define IGN_SELECT(backend, name) (requireBackend(backend) == "neon" ? neon::name : portable::name)
#else
#define IGN_DECLARE(...) \
  namespace portable {   \
  __VA_ARGS__;           \
  }
#define IGN_SELECT(backend, name) (requireBackend(backend), portable::name)
#endif

// The fastest first.
std::vector<std::string> supportedBackends();

const std::string& requireBackend(const std::string& backend);
