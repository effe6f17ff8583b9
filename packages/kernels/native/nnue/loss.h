// From plain arithmetic, because the C library's exp differs between systems.
IGN_INLINE double sigmoid(double x) {
  const double small = clamp(x, -30.0, 30.0) * (-1.0 / 64);
  double power = 1 + small * (1 + small * (1.0 / 2 + small * (1.0 / 6 + small * (1.0 / 24 + small * (1.0 / 120)))));
  for (int i = 0; i < 6; i++) power *= power;
  return 1 / (1 + power);
}

IGN_INLINE int16_t roundToInt16(float value) { return roundToInt(clamp(value, -32767.0f, 32767.0f)); }

// Gives the chunk's summed squared error, and its slope at each raw output on a fixed scale. That slope is bounded,
// so 16 bits hold it without a search for the largest.
inline double chunkLoss(const NnueShape& shape, const NnueSample* samples, const int32_t* positions, int count,
                        double scoreWeight, const int32_t* raw, int16_t* slopes) {
  double scale[kChunk], label[kChunk], weight[kChunk], result[kChunk], error[kChunk];
  for (int i = 0; i < count; i++) {
    const NnueSample& sample = samples[positions[i]];
    scale[i] = sample.scale * (1.0 / 8192);
    label[i] = sample.label;
    weight[i] = sample.result & 4 ? 1 : sample.result & 8 ? 0 : scoreWeight;
    result[i] = (sample.result & 3) * 0.5;
  }
  const double perScore = 1 / shape.sigmoidScale, outputScale = shape.outputScale, outputOffset = shape.outputOffset;
  for (int i = 0; i < count; i++) {
    const double prediction = sigmoid((raw[i] * outputScale * scale[i] + outputOffset) * perScore);
    const double target = weight[i] * sigmoid(label[i] * perScore) + (1 - weight[i]) * result[i];
    // The sigmoid would hide a label that is not a number; the last term passes it on.
    error[i] = prediction - target + 0 * label[i];
    slopes[i] = roundToInt16(float(65534 * error[i] * prediction * (1 - prediction) * scale[i]));
  }
  std::fill(slopes + count, slopes + kChunk, 0);
  double sum = 0;
  for (int i = 0; i < count; i++) sum += error[i] * error[i];
  return sum;
}
