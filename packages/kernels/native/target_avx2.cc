#include "common.h"

#if defined(__x86_64__)
#if defined(__clang__)
#pragma clang attribute push(__attribute__((target("avx2,bmi,bmi2,lzcnt,popcnt"))), apply_to = function)
#else
#pragma GCC target("avx2,bmi,bmi2,lzcnt,popcnt")
#endif

#define IGN_VECTOR_BYTES 32
namespace avx2 {
#include "loops.h"
}

#if defined(__clang__)
#pragma clang attribute pop
#endif
#endif
