// From plain arithmetic, because the C library's exp differs between systems.
IGN_INLINE double sigmoid(double x) {
  const double small = clamp(x, -30.0, 30.0) * (-1.0 / 64);
  double power = 1 + small * (1 + small * (1.0 / 2 + small * (1.0 / 6 + small * (1.0 / 24 + small * (1.0 / 120)))));
  for (int i = 0; i < 6; i++) power *= power;
  return 1 / (1 + power);
}

// For each score of a chunk, sigmoid((score ± offset) / scale).
struct SigmoidPairs {
  double low[kChunk], high[kChunk];

  SigmoidPairs(const double* scores, int count, double offset, double scale) {
    const double perScore = 1 / scale;
    for (int i = 0; i < count; i++) high[i] = low[i] = sigmoid((scores[i] - offset) * perScore);
    if (offset == 0) return;
    for (int i = 0; i < count; i++) high[i] = sigmoid((scores[i] + offset) * perScore);
  }

  double mean(int i) const { return 0.5 * (low[i] + high[i]); }
};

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
                        const NnueLoss loss, const double* raw, float* slopes) {
  double scale[kChunk], score[kChunk], label[kChunk], weight[kChunk], result[kChunk];
  for (int i = 0; i < count; i++) {
    const NnueSample& sample = samples[positions[i]];
    scale[i] = sample.scale * (1.0 / 8192);
    score[i] = raw[i] * plan.outputScale * scale[i] + plan.outputOffset;
    label[i] = sample.label;
    weight[i] = sample.result & 4 ? 1 : sample.result & 8 ? 0 : loss.scoreWeight;
    result[i] = (sample.result & 3) * 0.5;
  }
  const SigmoidPairs predicted(score, count, loss.sigmoidOffset, loss.sigmoidScale);
  const SigmoidPairs labelled(label, count, loss.labelOffset, loss.labelScale);
  double error[kChunk], sizes[kChunk + 1], powers[kChunk + 1], losses[kChunk];
  for (int i = 0; i < count; i++) {
    const double target = weight[i] * labelled.mean(i) + (1 - weight[i]) * result[i];
    // The sigmoid would hide an output or a label that is not a number; the last term passes it on.
    error[i] = predicted.mean(i) - target + 0 * (label[i] + raw[i]);
    powers[i] = sizes[i] = __builtin_fabs(error[i]);
  }
  // At an error of 1/4 the slope is that of the square, whatever the exponent, which keeps it within its 16 bits.
  powers[count] = sizes[count] = 0.25;
  if (loss.exponent != 2) raise(sizes, count + 1, loss.exponent - 1, powers);
  const double pullScale = 0.25 / powers[count];
  for (int i = 0; i < count; i++) {
    const double power = powers[i] * (error[i] > 0 ? 1 + loss.asymmetry : 1);
    const double pull = (error[i] < 0 ? -power : error[i] > 0 ? power : 0 * power) * pullScale;
    const auto slopeAt = [&](double prediction) { return 65534 * pull * prediction * (1 - prediction) * scale[i]; };
    losses[i] = power * sizes[i];
    slopes[i] = roundToInt16(float(0.5 * (slopeAt(predicted.low[i]) + slopeAt(predicted.high[i]))));
  }
  return std::accumulate(losses, losses + count, 0.0);
}
