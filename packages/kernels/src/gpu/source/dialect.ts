// The kernels are written in the C that OpenCL and CUDA share. Everything that differs between the two is here.
//
// Neither compiler may fuse a product into a sum: OpenCL is told so below, and NVRTC by a flag. No kernel relies on the
// threads of a warp keeping step. `dotBytes` adds four products of signed bytes to a sum. `dotLow` and `dotHigh` add two:
// of a word's signed halves with the lower, or the higher, two bytes of another.
import { BLOCK_THREADS } from '../hosts/host.js';

const DOTS = { dotBytes: 'dp4a', dotLow: 'dp2a.lo', dotHigh: 'dp2a.hi' };

/** NVIDIA's OpenCL has no functions for these instructions, and NVRTC 12.1 declares them but cannot link them. */
const PTX_DOTS = Object.entries(DOTS)
  .map(
    ([name, instruction]) => `
DEVICE int ${name}(int a, int b, int sum) {
  int result;
  asm("${instruction}.s32.s32 %0, %1, %2, %3;" : "=r"(result) : "r"(a), "r"(b), "r"(sum));
  return result;
}`,
  )
  .join('');

const PLAIN_DOTS = `
DEVICE int signedByte(int word, int k) { return (int)((uint)word << (24 - 8 * k)) >> 24; }
DEVICE int dotLow(int a, int b, int sum) { return sum + (short)a * signedByte(b, 0) + (a >> 16) * signedByte(b, 1); }
DEVICE int dotHigh(int a, int b, int sum) { return dotLow(a, b >> 16, sum); }`;

const PLAIN_DOT_BYTES = `
DEVICE int dotBytes(int a, int b, int sum) {
  const int low = signedByte(a, 0) * signedByte(b, 0) + signedByte(a, 1) * signedByte(b, 1);
  return (int)((uint)sum + (uint)(low + signedByte(a, 2) * signedByte(b, 2) + signedByte(a, 3) * signedByte(b, 3)));
}`;

const AMD_DOT_BYTES = `
#if defined(__gfx906__) || defined(__gfx908__) || defined(__gfx90a__) || defined(__gfx942__) || defined(__gfx1030__)
DEVICE int dotBytes(int a, int b, int sum) { return __builtin_amdgcn_sdot4(a, b, sum, false); }
#elif defined(__GFX11__) || defined(__GFX12__)
DEVICE int dotBytes(int a, int b, int sum) { return __builtin_amdgcn_sudot4(true, a, true, b, sum, false); }
#else${PLAIN_DOT_BYTES}
#endif`;

const OPENCL_DOTS = { ptx: PTX_DOTS, builtin: PLAIN_DOTS + AMD_DOT_BYTES, plain: PLAIN_DOTS + PLAIN_DOT_BYTES };

export const openClPrelude = (dots: keyof typeof OPENCL_DOTS): string => `
#pragma OPENCL FP_CONTRACT OFF
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#define KERNEL(residentBlocks) __kernel __attribute__((reqd_work_group_size(${BLOCK_THREADS}, 1, 1))) void
#define DEVICE static inline __attribute__((always_inline))
#define GLOBAL __global
#define LOCAL __local
#define RESTRICT restrict
#define THREAD ((int)get_local_id(0))
#define BLOCK ((int)get_group_id(0))
#define BARRIER barrier(CLK_LOCAL_MEM_FENCE)
#define GLOBAL_BARRIER barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)
#define ADD_ATOMICALLY atomic_add
#define RAISE_ATOMICALLY atomic_max
#define LOAD_ONCE(from) (*(from))
#define STORE_ONCE(to, value) (*(to) = (value))
#define make_int2(x, y) ((int2)(x, y))
#define make_int4(x, y, z, w) ((int4)(x, y, z, w))
#define make_float4(x, y, z, w) ((float4)(x, y, z, w))
typedef long Wide;
typedef ulong Bitboard;
DEVICE float asFloat(int bits) { return as_float(bits); }
DEVICE int asInt(float value) { return as_int(value); }
DEVICE int nearestInt(float value) { return convert_int(rint(value)); }
DEVICE int countBits(Bitboard bits) { return (int)popcount(bits); }
DEVICE int highestBit(Bitboard bits) { return 63 - (int)clz(bits); }
${OPENCL_DOTS[dots]}
`;

export const CUDA_PRELUDE = `
#define KERNEL(residentBlocks) extern "C" __global__ void __launch_bounds__(${BLOCK_THREADS}, residentBlocks)
#define DEVICE static __device__ __forceinline__
#define GLOBAL
#define LOCAL __shared__
#define RESTRICT __restrict__
#define THREAD ((int)threadIdx.x)
#define BLOCK ((int)blockIdx.x)
#define BARRIER __syncthreads()
#define GLOBAL_BARRIER __syncthreads()
#define ADD_ATOMICALLY atomicAdd
#define RAISE_ATOMICALLY atomicMax
#define LOAD_ONCE __ldcs
#define STORE_ONCE __stcs
typedef unsigned int uint;
typedef long long Wide;
typedef unsigned long long Bitboard;
DEVICE float asFloat(int bits) { return __int_as_float(bits); }
DEVICE int asInt(float value) { return __float_as_int(value); }
DEVICE int nearestInt(float value) { return __float2int_rn(value); }
DEVICE int countBits(Bitboard bits) { return __popcll(bits); }
DEVICE int highestBit(Bitboard bits) { return 63 - __clzll((Wide)bits); }
#if __CUDA_ARCH__ >= 610${PTX_DOTS}
#else${PLAIN_DOTS}${PLAIN_DOT_BYTES}
#endif
`;
