#include "common.h"

#if defined(__aarch64__)
#if defined(__clang__)
#pragma clang attribute push(__attribute__((target("dotprod"))), apply_to = function)
#else
#pragma GCC target("arch=armv8.2-a+dotprod")
#endif

#define IGN_VECTOR_BYTES 16
#define IGN_ARM_DOT_PRODUCTS
namespace neon {
#include "loops.h"
}

#if defined(__clang__)
#pragma clang attribute pop
#endif
#endif
