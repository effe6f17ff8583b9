// Vectors of the target's width, and the few operations that the compiler's vector extensions lack.
// Results may never depend on the width: integers add up in any order, floats only lane by lane.

constexpr int kLanes = IGN_VECTOR_BYTES / 4;
typedef float Floats __attribute__((vector_size(IGN_VECTOR_BYTES)));
typedef int32_t Words __attribute__((vector_size(IGN_VECTOR_BYTES)));
typedef uint32_t UnsignedWords __attribute__((vector_size(IGN_VECTOR_BYTES)));
typedef int16_t Halves __attribute__((vector_size(IGN_VECTOR_BYTES)));
typedef uint16_t UnsignedHalves __attribute__((vector_size(IGN_VECTOR_BYTES)));
typedef uint8_t HalfWidthBytes __attribute__((vector_size(IGN_VECTOR_BYTES / 2)));

#define IGN_INLINE inline __attribute__((always_inline))

// Before a loop whose arrays do not overlap. Clang needs no more than their `__restrict`.
#if defined(__clang__)
#define IGN_NO_OVERLAP
#else
#define IGN_NO_OVERLAP _Pragma("GCC ivdep")
#endif

template <class T>
IGN_INLINE T load(const void* from) {
  T value;
  __builtin_memcpy(&value, from, sizeof value);
  return value;
}

template <class T>
IGN_INLINE void store(void* to, T value) {
  __builtin_memcpy(to, &value, sizeof value);
}

// A NaN becomes `low`.
template <class T>
IGN_INLINE T clamp(T value, T low, T high) {
  value = value > low ? value : low;
  return value < high ? value : high;
}

// To nearest, ties to even, for |value| < 2^22: adding 1.5 * 2^23 leaves the integer in the low bits.
IGN_INLINE int32_t roundToInt(float value) {
  value += 12582912.0f;
  return load<int32_t>(&value) - 0x4B400000;
}

IGN_INLINE void prefetch(const void* from, int bytes) {
  for (int i = 0; i < bytes; i += 64) __builtin_prefetch(static_cast<const char*>(from) + i, 0, 2);
}

// dot2:   each lane of `sum` gains the two products of the int16 in that lane of a and b.
// dot4:   each lane gains four products of uint8 (at most 127) and int8.
// narrow: the lanes of a, then those of b, saturated to int16.
// widen:  2 * kLanes bytes as int16.
// widenToWords: kLanes bytes as int32.
// multiplyFraction: a * b / 32768, rounded. CPUs differ if both are -32768.
// stream: stores to aligned memory without reading it first; finishStreams must follow before another thread reads.
#if IGN_VECTOR_BYTES == 64

IGN_INLINE Words dot2(Words sum, Words a, Words b) {
  return (Words)_mm512_dpwssd_epi32((__m512i)sum, (__m512i)a, (__m512i)b);
}
IGN_INLINE Words dot4(Words sum, Words a, Words b) {
  return (Words)_mm512_dpbusd_epi32((__m512i)sum, (__m512i)a, (__m512i)b);
}
IGN_INLINE Halves narrow(Words a, Words b) {
  const __m512i packed = _mm512_packs_epi32((__m512i)a, (__m512i)b);
  return (Halves)_mm512_maskz_permutexvar_epi64(0xFF, _mm512_set_epi64(7, 5, 3, 1, 6, 4, 2, 0), packed);
}
IGN_INLINE Halves widen(const uint8_t* bytes) { return (Halves)_mm512_cvtepu8_epi16(load<__m256i>(bytes)); }
IGN_INLINE Words widenToWords(const uint8_t* bytes) {
  return (Words)_mm512_maskz_cvtepu8_epi32(0xFFFF, load<__m128i>(bytes));
}
IGN_INLINE Halves multiplyFraction(Halves a, Halves b) { return (Halves)_mm512_mulhrs_epi16((__m512i)a, (__m512i)b); }
IGN_INLINE void stream(void* to, Halves value) { _mm512_stream_si512((__m512i*)to, (__m512i)value); }

#elif IGN_VECTOR_BYTES == 32

IGN_INLINE Words dot2(Words sum, Words a, Words b) { return sum + (Words)_mm256_madd_epi16((__m256i)a, (__m256i)b); }
IGN_INLINE Words dot4(Words sum, Words a, Words b) {
  return dot2(sum, (Words)_mm256_maddubs_epi16((__m256i)a, (__m256i)b), Words{} + 0x10001);
}
IGN_INLINE Halves narrow(Words a, Words b) {
  return (Halves)_mm256_permute4x64_epi64(_mm256_packs_epi32((__m256i)a, (__m256i)b), 0xD8);
}
IGN_INLINE Halves widen(const uint8_t* bytes) { return (Halves)_mm256_cvtepu8_epi16(load<__m128i>(bytes)); }
IGN_INLINE Words widenToWords(const uint8_t* bytes) {
  return (Words)_mm256_cvtepu8_epi32(_mm_loadl_epi64((const __m128i*)bytes));
}
IGN_INLINE Halves multiplyFraction(Halves a, Halves b) { return (Halves)_mm256_mulhrs_epi16((__m256i)a, (__m256i)b); }
IGN_INLINE void stream(void* to, Halves value) { _mm256_stream_si256((__m256i*)to, (__m256i)value); }

#elif defined(__aarch64__)  // Every such CPU has NEON, but only those since Armv8.2 may have its dot products.

IGN_INLINE Words dot2(Words sum, Words a, Words b) {
  const int16x8_t left = (int16x8_t)a, right = (int16x8_t)b;
  return sum + (Words)vpaddq_s32(vmull_s16(vget_low_s16(left), vget_low_s16(right)), vmull_high_s16(left, right));
}
// Bytes of at most 127 are the same whether signed or not.
IGN_INLINE Words dot4(Words sum, Words a, Words b) {
#if defined(IGN_ARM_DOT_PRODUCTS)
  // Clang before 16 declares the intrinsic only where the whole file is compiled for it.
  __asm__("sdot %0.4s, %1.16b, %2.16b" : "+w"(sum) : "w"(a), "w"(b));
  return sum;
#else
  const int8x16_t left = (int8x16_t)a, right = (int8x16_t)b;
  const int16x8_t pairs = vpaddq_s16(vmull_s8(vget_low_s8(left), vget_low_s8(right)), vmull_high_s8(left, right));
  return (Words)vpadalq_s16((int32x4_t)sum, pairs);
#endif
}
IGN_INLINE Halves narrow(Words a, Words b) { return (Halves)vqmovn_high_s32(vqmovn_s32((int32x4_t)a), (int32x4_t)b); }
IGN_INLINE Halves widen(const uint8_t* bytes) { return (Halves)vmovl_u8(vld1_u8(bytes)); }
IGN_INLINE Words widenToWords(const uint8_t* bytes) {
  return (Words)vmovl_u16(vget_low_u16(vmovl_u8(vcreate_u8(load<uint32_t>(bytes)))));
}
IGN_INLINE Halves multiplyFraction(Halves a, Halves b) { return (Halves)vqrdmulhq_s16((int16x8_t)a, (int16x8_t)b); }
IGN_INLINE void stream(void* to, Halves value) { store(to, value); }

#else

#if defined(__x86_64__)  // Every such CPU has SSE2, which lacks the 32-bit multiply that the plain code needs.
IGN_INLINE Words dot2(Words sum, Words a, Words b) { return sum + (Words)_mm_madd_epi16((__m128i)a, (__m128i)b); }
IGN_INLINE Halves narrow(Words a, Words b) { return (Halves)_mm_packs_epi32((__m128i)a, (__m128i)b); }
#else
IGN_INLINE Words dot2(Words sum, Words a, Words b) {
  return sum + (a << 16 >> 16) * (b << 16 >> 16) + (a >> 16) * (b >> 16);
}
IGN_INLINE Halves narrow(Words a, Words b) {
  Halves both = {};
  for (int i = 0; i < kLanes; i++) both[i] = clamp(a[i], -32768, 32767), both[kLanes + i] = clamp(b[i], -32768, 32767);
  return both;
}
#endif
IGN_INLINE Words dot4(Words sum, Words a, Words b) {
  const Halves products = ((Halves)a & 0xFF) * ((Halves)b << 8 >> 8) + ((Halves)a >> 8) * ((Halves)b >> 8);
  return dot2(sum, (Words)products, Words{} + 0x10001);
}
IGN_INLINE Halves widen(const uint8_t* bytes) { return __builtin_convertvector(load<HalfWidthBytes>(bytes), Halves); }
IGN_INLINE Words widenToWords(const uint8_t* bytes) { return Words{bytes[0], bytes[1], bytes[2], bytes[3]}; }
IGN_INLINE Halves multiplyFraction(Halves a, Halves b) {
  for (int i = 0; i < 2 * kLanes; i++) a[i] = (a[i] * b[i] + 16384) >> 15;
  return a;
}
IGN_INLINE void stream(void* to, Halves value) { store(to, value); }

#endif

// The lanes of a, then those of b, as bytes. None may be above 255, and negative ones become 0.
IGN_INLINE Halves narrowToBytes(Halves a, Halves b) {
#if IGN_VECTOR_BYTES == 64
  const __m512i packed = _mm512_packus_epi16((__m512i)a, (__m512i)b);
  return (Halves)_mm512_maskz_permutexvar_epi64(0xFF, _mm512_set_epi64(7, 5, 3, 1, 6, 4, 2, 0), packed);
#elif IGN_VECTOR_BYTES == 32
  return (Halves)_mm256_permute4x64_epi64(_mm256_packus_epi16((__m256i)a, (__m256i)b), 0xD8);
#else
  const HalfWidthBytes both[2] = {__builtin_convertvector(a > 0 ? a : Halves{}, HalfWidthBytes),
                                  __builtin_convertvector(b > 0 ? b : Halves{}, HalfWidthBytes)};
  return load<Halves>(both);
#endif
}

// kLanes int16 as int32: the first half of `halves`, or the second.
template <int Half>
IGN_INLINE Words widenHalf(Halves halves) {
#if IGN_VECTOR_BYTES == 64
  return (Words)_mm512_maskz_cvtepi16_epi32(0xFFFF, _mm512_maskz_extracti64x4_epi64(0xF, (__m512i)halves, Half));
#elif IGN_VECTOR_BYTES == 32
  return (Words)_mm256_cvtepi16_epi32(_mm256_extracti128_si256((__m256i)halves, Half));
#else
  typedef int16_t FourHalves __attribute__((vector_size(8)));
  return __builtin_convertvector(load<FourHalves>(reinterpret_cast<const char*>(&halves) + 8 * Half), Words);
#endif
}

// For a vector that is used twice, which GCC would otherwise read twice.
template <class Vector>
IGN_INLINE Vector loadOnce(const void* from) {
  Vector value = load<Vector>(from);
#if defined(__x86_64__) && !defined(__clang__)
  __asm__("" : "+v"(value));
#endif
  return value;
}

// Picks lanes by number from a, then b. GCC has clang's builtin only from version 12.
#if defined(__clang__)
#define IGN_SHUFFLE(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define IGN_SHUFFLE(a, b, ...) __builtin_shuffle(a, b, Words{__VA_ARGS__})
#endif

// The lanes of `even` and `odd` in turn, as two vectors.
IGN_INLINE void interleave(Words even, Words odd, Words& first, Words& second) {
#if IGN_VECTOR_BYTES == 64
  first = IGN_SHUFFLE(even, odd, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
  second = IGN_SHUFFLE(even, odd, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31);
#elif IGN_VECTOR_BYTES == 32
  first = IGN_SHUFFLE(even, odd, 0, 8, 1, 9, 2, 10, 3, 11);
  second = IGN_SHUFFLE(even, odd, 4, 12, 5, 13, 6, 14, 7, 15);
#else
  first = IGN_SHUFFLE(even, odd, 0, 4, 1, 5);
  second = IGN_SHUFFLE(even, odd, 2, 6, 3, 7);
#endif
}

IGN_INLINE void finishStreams() {
#if IGN_VECTOR_BYTES > 16
  _mm_sfence();
#endif
}
