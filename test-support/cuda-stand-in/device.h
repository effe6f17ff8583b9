// What CUDA gives a kernel, for a C++ compiler. The threads of a block take turns, the last first, and those that wait at
// a barrier are fibres.
#undef _FORTIFY_SOURCE
#include <math.h>
#include <setjmp.h>
#include <stdlib.h>
#include <string.h>
#include <ucontext.h>

// Too old for the packed dot products, which are assembly.
#define __CUDA_ARCH__ 600
#define __global__
#define __device__
#define __forceinline__ inline
#define __launch_bounds__(threads, blocks)
#define __shared__ static

struct alignas(8) int2 { int x, y; };
struct alignas(16) int4 { int x, y, z, w; };
struct alignas(16) float4 { float x, y, z, w; };
static inline int2 make_int2(int x, int y) { return {x, y}; }
static inline int4 make_int4(int x, int y, int z, int w) { return {x, y, z, w}; }
static inline float4 make_float4(float x, float y, float z, float w) { return {x, y, z, w}; }
static struct { int x; } blockIdx, threadIdx;

static inline int min(int a, int b) { return a < b ? a : b; }
static inline int max(int a, int b) { return a > b ? a : b; }
static inline int atomicAdd(int* at, int x) { const int old = *at; *at = unsigned(old) + unsigned(x); return old; }
static inline int atomicMax(int* at, int x) { const int old = *at; *at = max(old, x); return old; }
static inline float4 __ldcs(const float4* from) { return *from; }
static inline void __stcs(float4* to, float4 value) { *to = value; }
static inline float __int_as_float(int bits) { float x; memcpy(&x, &bits, 4); return x; }
static inline int __float_as_int(float x) { int bits; memcpy(&bits, &x, 4); return bits; }
static inline int __float2int_rn(float x) { return int(lrintf(x)); }
static inline int __popcll(unsigned long long x) { return __builtin_popcountll(x); }
static inline int __clzll(long long x) { return x ? __builtin_clzll(x) : 64; }

namespace stand_in {
constexpr int kThreads = 256, kStackBytes = 1 << 16;
static jmp_buf scheduler, fibres[kThreads];
static void (*body)();
static bool hasEnded;

// Unlike swapcontext, these make no system call.
static void leaveFibre() { if (!_setjmp(fibres[threadIdx.x])) _longjmp(scheduler, 1); }
static void resumeFibre() { if (!_setjmp(scheduler)) _longjmp(fibres[threadIdx.x], 1); }
static void fibre() { for (;;) { leaveFibre(); body(); hasEnded = true; } }

static void startFibre() {
  ucontext_t context;
  getcontext(&context);
  context.uc_stack.ss_sp = malloc(kStackBytes);
  context.uc_stack.ss_size = kStackBytes;
  makecontext(&context, fibre, 0);
  if (!_setjmp(scheduler)) setcontext(&context);
}
}  // namespace stand_in

static void __syncthreads() { stand_in::leaveFibre(); }

// False if only some threads of a block reach a barrier, which hangs a real card.
extern "C" bool runBlocks(int blocks, void (*kernel)()) {
  using namespace stand_in;
  if (!body) for (threadIdx.x = 0; threadIdx.x < kThreads; threadIdx.x++) startFibre();
  body = kernel;
  for (blockIdx.x = blocks; blockIdx.x--;) {
    for (int ended = 0; ended < kThreads;) {
      for (threadIdx.x = kThreads; threadIdx.x--; ended += hasEnded) hasEnded = false, resumeFibre();
      if (ended % kThreads) return false;
    }
  }
  return true;
}
