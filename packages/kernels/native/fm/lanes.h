// The pieces of the factorization machine that depend on the vector width.

// A lane order, repeated for two groups of eight.
struct alignas(64) LaneOrder {
  int32_t from[16];
};

// The vector that starts at lane `first` of a row whose groups of eight lanes are put in `order`.
IGN_INLINE Floats loadInOrder(const float* row, int first, const LaneOrder& order) {
#if IGN_VECTOR_BYTES == 64
  return (Floats)_mm512_maskz_permutexvar_ps(0xFFFF, load<__m512i>(order.from), load<__m512>(row + first));
#elif IGN_VECTOR_BYTES == 32
  return (Floats)_mm256_permutevar8x32_ps(load<__m256>(row + first), load<__m256i>(order.from));
#else
  const float* group = row + (first & ~7);
  const int32_t* from = order.from + (first & 7);
  return Floats{group[from[0]], group[from[1]], group[from[2]], group[from[3]]};
#endif
}

// Adds up `count` lanes, a multiple of 16, in an order that is the same at every vector width.
template <int count>
IGN_INLINE float sumLanes(const Floats* vectors) {
  typedef float Four __attribute__((vector_size(16)));
  constexpr int kParts = 16 / kLanes;
  Floats folded[kParts] = {};
  for (int i = 0; i < count / kLanes; i++) folded[i % kParts] += vectors[i];
  Four fours[4];
  __builtin_memcpy(fours, folded, sizeof fours);
  const Four four = (fours[0] + fours[2]) + (fours[1] + fours[3]);
  return (four[0] + four[2]) + (four[1] + four[3]);
}
