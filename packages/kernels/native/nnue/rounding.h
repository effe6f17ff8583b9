IGN_INLINE int16_t roundToInt16(float value) { return roundToInt(clamp(value, -32767.0f, 32767.0f)); }

// As roundToInt, for values of any size, within ±2^30.
IGN_INLINE int32_t roundLarge(float value) {
  return int32_t(double(clamp(value, -0x1p30f, 0x1p30f)) + 0x1.8p52 - 0x1.8p52);
}

// value * multiply / divide toward zero. A double holds the product exactly, and its quotient has the right whole part.
IGN_INLINE int32_t rescaled(int32_t value, double multiply, double divide) {
  return int32_t(clamp(value * multiply / divide, -2147483648.0, 2147483647.0));
}

// 2^-shift.
IGN_INLINE float unshift(int shift) { return 1.0f / float(uint64_t(1) << shift); }

// 2 * kLanes floats, within low..high, as int16. valuesAt(i) gives the vector from number i on.
template <class ValuesAt>
IGN_INLINE Halves roundToHalves(ValuesAt valuesAt, int first, float low, float high) {
  const auto rounded = [&](int at) {
    return Words(clamp<Floats>(valuesAt(at), Floats{} + low, Floats{} + high) + 12582912.0f) - 0x4B400000;
  };
  return narrow(rounded(first), rounded(first + kLanes));
}
