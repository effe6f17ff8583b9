// A position's loss and its slope, in doubles, operation for operation as the twin's `lossAt` has them.
import type { NnuePlan } from '../../nnue/plan.js';
import { setting } from './settings.js';
import { doubleLiteral } from './stage.js';

export const lossFunctions = ({ outputScale, outputOffset }: NnuePlan): string => `
DEVICE double sigmoidOf(double x) {
  const double s = withinDouble(x, -30.0, 30.0) * (-1.0 / 64);
  double power = 1.0 + s * (1.0 + s * (1.0 / 2 + s * (1.0 / 6 + s * (1.0 / 24 + s * (1.0 / 120)))));
  UNROLL for (int i = 0; i < 6; i++) power *= power;
  return 1.0 / (1.0 + power);
}
DEVICE void sigmoidPair(double* pair, double score, double offset, double perScore) {
  pair[0] = sigmoidOf((score - offset) * perScore);
  pair[1] = offset == 0.0 ? pair[0] : sigmoidOf((score + offset) * perScore);
}
DEVICE double raised(double base, double exponent) {
  double power = 1.0, root = base * base;
  for (int bits = (int)(exponent * 1048576.0), bit = 1 << 21; bits != 0; bits &= ~bit, bit /= 2) {
    if (bits & bit) power *= root;
    root = sqrt(root);
  }
  return power;
}
DEVICE double lossAt(GLOBAL int* batch, int4 sampleEnd, double raw, int* slope) {
  const double label = asFloat(sampleEnd.z), scale = (sampleEnd.w >> 16 & 0xffff) * (1.0 / 8192);
  const double weight = sampleEnd.w & 4 ? 1.0 : sampleEnd.w & 8 ? 0.0 : ${setting.scoreWeight};
  const double score = raw * ${doubleLiteral(outputScale)} * scale + ${doubleLiteral(outputOffset)};
  double predicted[2], labelled[2];
  sigmoidPair(predicted, score, ${setting.sigmoidOffset}, ${setting.perScore});
  sigmoidPair(labelled, label, ${setting.labelOffset}, ${setting.perLabel});
  const double target = weight * (0.5 * (labelled[0] + labelled[1])) + (1.0 - weight) * ((sampleEnd.w & 3) * 0.5);
  const double error = 0.5 * (predicted[0] + predicted[1]) - target + 0.0 * (label + raw), size = fabs(error);
  const double exponent = ${setting.exponent};
  const double power = (exponent == 2.0 ? size : raised(size, exponent - 1.0)) * (error > 0.0 ? ${setting.overCost} : 1.0);
  const double pullScale = exponent == 2.0 ? 1.0 : 0.25 / raised(0.25, exponent - 1.0);
  const double pull = (error < 0.0 ? -power : error > 0.0 ? power : 0.0 * power) * pullScale;
  double slopes[2];
  UNROLL for (int i = 0; i < 2; i++) slopes[i] = 65534.0 * pull * predicted[i] * (1.0 - predicted[i]) * scale;
  *slope = roundWithin((float)(0.5 * (slopes[0] + slopes[1])), 32767.0f);
  return power * size;
}
`;
