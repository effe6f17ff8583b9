// What one core with AVX2 or AVX-512 can do at most, for the limits in docs/benchmarks.md.
//   c++ -O3 -march=native packages/kernels/benchmarks/peak.cc -o peak && ./peak
#include <immintrin.h>

#include <algorithm>
#include <chrono>
#include <cstdio>

#include "../native/buffer.h"

#ifdef __AVX512VNNI__
using Vector = __m512i;
inline void multiplyAdd(Vector& sum, Vector x) { asm volatile("vpdpwssd %1, %1, %0" : "+v"(sum) : "v"(x)); }
#else
using Vector = __m256i;
inline void multiplyAdd(Vector& sum, Vector x) {
  Vector pairs;
  asm volatile("vpmaddwd %2, %2, %1; vpaddd %1, %0, %0" : "+x"(sum), "=&x"(pairs) : "x"(x));
}
#endif

// The best of several tries, in billions of `amount` a second.
template <class Work>
double rate(double amount, Work work) {
  double best = 0;
  for (int round = 0; round < 7; round++) {
    const auto start = std::chrono::steady_clock::now();
    work();
    best = std::max(
        best, amount / std::chrono::duration<double, std::nano>(std::chrono::steady_clock::now() - start).count());
  }
  return best;
}

int main() {
  std::printf("%.1f billion 16-bit multiply-adds a second\n", rate(12e7 * sizeof(Vector) / 2, [] {
                Vector sums[12] = {}, x = {1};
                for (int i = 0; i < 1e7; i++) {
#pragma GCC unroll 12
                  for (auto& sum : sums) multiplyAdd(sum, x);
                }
              }));
  const size_t cached = 256 << 10, large = 512 << 20;
  const Buffer<int> memory(large / 4);
  std::printf("%.1f GB/s read and written in memory\n", rate(2.0 * large, [&] {
                for (size_t i = 0; i < memory.size(); i++) memory[i]++;
              }));
  std::printf("%.1f GB/s read from the L2 cache\n", rate(4000.0 * cached, [&] {
                for (int pass = 0; pass < 4000; pass++) {
#pragma GCC unroll 8
                  for (size_t i = 0; i < cached / 4; i += sizeof(Vector) / 4)
                    asm volatile("" : : "v"(*(volatile Vector*)&memory[i]));
                }
              }));
}
