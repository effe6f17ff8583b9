#include "targets.h"

#include <stdexcept>

#if defined(__x86_64__)

#include <cpuid.h>

// Clang's __builtin_cpu_supports needs a library that not every toolchain links.
static std::vector<std::string> vectorBackends() {
  const auto has = [](unsigned bits, unsigned wanted) { return (bits & wanted) == wanted; };
  unsigned a, b, c, d;
  if (!__get_cpuid(0x80000001, &a, &b, &c, &d) || !has(c, bit_LZCNT)) return {};
  if (!__get_cpuid(1, &a, &b, &c, &d) || !has(c, bit_OSXSAVE | bit_AVX | bit_POPCNT)) return {};
  // The system must also save the registers: bits 1 and 2 for AVX, and 5 to 7 for AVX-512.
  unsigned saved;
  __asm__("xgetbv" : "=a"(saved), "=d"(d) : "c"(0));
  if (!has(saved, 0x06) || !__get_cpuid_count(7, 0, &a, &b, &c, &d) || !has(b, bit_AVX2 | bit_BMI | bit_BMI2)) return {};
  if (has(saved, 0xE0) && has(b, bit_AVX512F | bit_AVX512BW | bit_AVX512DQ | bit_AVX512VL) && has(c, bit_AVX512VNNI)) {
    return {"avx512", "avx2"};
  }
  return {"avx2"};
}

#elif defined(__aarch64__) && defined(__linux__)

#include <sys/auxv.h>

static std::vector<std::string> vectorBackends() {
  constexpr unsigned kDotProducts = 1 << 20;  // HWCAP_ASIMDDP, which older headers lack.
  if (getauxval(AT_HWCAP) & kDotProducts) return {"neon"};
  return {};
}

#elif defined(__aarch64__) && defined(__APPLE__)

// Every Mac with Apple's own CPU has the dot products.
static std::vector<std::string> vectorBackends() { return {"neon"}; }

#else

static std::vector<std::string> vectorBackends() { return {}; }

#endif

std::vector<std::string> supportedBackends() {
  auto names = vectorBackends();
  names.push_back("portable");
  return names;
}

const std::string& requireBackend(const std::string& backend) {
  // A hypervisor makes asking the CPU slow.
  static const auto supported = supportedBackends();
  for (const auto& name : supported) {
    if (name == backend) return backend;
  }
  throw std::invalid_argument("this CPU cannot run the backend " + backend);
}
