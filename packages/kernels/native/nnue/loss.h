// From plain arithmetic, because the C library's exp differs between systems.
IGN_INLINE double sigmoid(double x) {
  const double small = clamp(x, -30.0, 30.0) * (-1.0 / 64);
  double power = 1 + small * (1 + small * (1.0 / 2 + small * (1.0 / 6 + small * (1.0 / 24 + small * (1.0 / 120)))));
  for (int i = 0; i < 6; i++) power *= power;
  return 1 / (1 + power);
}

// Each base to the power `exponent`, below 4, which counts to 20 binary places. Square roots are the same everywhere.
inline void raise(const double* bases, int count, double exponent, double* powers) {
  double roots[kChunk + 1];
  for (int i = 0; i < count; i++) roots[i] = bases[i] * bases[i], powers[i] = 1;
  for (int bits = int(exponent * (1 << 20)), bit = 1 << 21; bits; bits &= ~bit, bit /= 2) {
    for (int i = 0; i < count; i++) {
      powers[i] *= bits & bit ? roots[i] : 1;
      roots[i] = __builtin_sqrt(roots[i]);
    }
  }
}

// Gives the chunk's summed loss, and its slope at each raw output on a fixed scale. That slope is bounded, so 16 bits
// hold it without a search for the largest.
inline double chunkLoss(const NnuePlan& plan, const NnueSample* samples, const int32_t* positions, int count,
                        double scoreWeight, const double* raw, float* slopes) {
  double scale[kChunk], label[kChunk], weight[kChunk], result[kChunk], prediction[kChunk], error[kChunk], loss[kChunk];
  for (int i = 0; i < count; i++) {
    const NnueSample& sample = samples[positions[i]];
    scale[i] = sample.scale * (1.0 / 8192);
    label[i] = sample.label;
    weight[i] = sample.result & 4 ? 1 : sample.result & 8 ? 0 : scoreWeight;
    result[i] = (sample.result & 3) * 0.5;
  }
  const double perScore = 1 / plan.sigmoidScale, outputScale = plan.outputScale, outputOffset = plan.outputOffset;
  for (int i = 0; i < count; i++) {
    prediction[i] = sigmoid((raw[i] * outputScale * scale[i] + outputOffset) * perScore);
    const double target = weight[i] * sigmoid(label[i] * perScore) + (1 - weight[i]) * result[i];
    // The sigmoid would hide an output or a label that is not a number; the last term passes it on.
    error[i] = prediction[i] - target + 0 * (label[i] + raw[i]);
    loss[i] = error[i] * error[i];
  }
  if (plan.lossExponent != 2) {
    // At an error of 1/4 the slope is that of the square, whatever the exponent, which keeps it within its 16 bits.
    double sizes[kChunk + 1], powers[kChunk + 1];
    for (int i = 0; i < count; i++) sizes[i] = __builtin_fabs(error[i]);
    sizes[count] = 0.25;
    raise(sizes, count + 1, plan.lossExponent - 1, powers);
    for (int i = 0; i < count; i++) {
      loss[i] = powers[i] * sizes[i];
      error[i] = ((error[i] > 0) - (error[i] < 0)) * powers[i] * (0.25 / powers[count]);
    }
  }
  for (int i = 0; i < count; i++)
    slopes[i] = roundToInt16(float(65534 * error[i] * prediction[i] * (1 - prediction[i]) * scale[i]));
  return std::accumulate(loss, loss + count, 0.0);
}
