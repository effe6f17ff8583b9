// The optimiser's step for one value, and for an octet, operation for operation as the twin's `Parameter` has it.
import { pointerTo } from './memory.js';
import type { Parameter } from './net.js';
import { FIRST_UPDATE, setting, UPDATE_WORDS } from './settings.js';

export const ADAM_FUNCTIONS = `
#define TINY 1e-12f
#define VARIANCE_BITS 0x7ffff
typedef struct {
  float stride, keep, limit, beta1, gain1, beta2, gain2;
  int momentumRounding, varianceRounding;
} Adam;
// The values have missed a decay of \`missed\`.
DEVICE Adam adamOf(GLOBAL int* batch, int parameter, float missed) {
  GLOBAL int* update = batch + ${FIRST_UPDATE} + ${UPDATE_WORDS} * parameter;
  const Adam adam = {asFloat(update[0]), missed * asFloat(update[1]), asFloat(update[2]),
                     ${setting.beta1}, ${setting.gain1}, ${setting.beta2}, ${setting.gain2},
                     ${setting.momentumRounding}, ${setting.varianceRounding}};
  return adam;
}
DEVICE float inverseRoot(float x) {
  const float guess = asFloat(0x5f375a86 - (asInt(x) >> 1));
  return guess * (1.5f - 0.5f * x * guess * guess);
}
DEVICE float advanced(Adam adam, float sum, float value, float* mean, float* square) {
  const float gradient = sum + TINY;
  *mean = adam.beta1 * *mean + adam.gain1 * gradient;
  *square = adam.beta2 * *square + adam.gain2 * (gradient * gradient);
  return within(adam.keep * value - adam.stride * *mean * inverseRoot(*square + 16.0f), -adam.limit, adam.limit);
}
DEVICE float learnValue(Adam adam, float sum, GLOBAL float* value, GLOBAL float* momentum, GLOBAL float* variance) {
  float mean = *momentum, square = *variance;
  const float next = advanced(adam, sum, *value, &mean, &square);
  *momentum = mean;
  *variance = square;
  *value = next;
  return next;
}
DEVICE void advanceOctet(Adam adam, const float* sums, float* x, float* mean, float* square) {
  UNROLL for (int k = 0; k < 8; k++) x[k] = advanced(adam, sums[k], x[k], mean + k, square + k);
}
DEVICE void advancePackedOctet(Adam adam, const float* sums, float* x, float* packed) {
  UNROLL for (int k = 0; k < 8; k++) {
    float mean = asFloat(asInt(packed[k]) & ~VARIANCE_BITS), square = asFloat((asInt(packed[k]) & VARIANCE_BITS) << 12);
    x[k] = advanced(adam, sums[k], x[k], &mean, &square);
    packed[k] = asFloat((wrappingAdd(asInt(mean), adam.momentumRounding) & ~VARIANCE_BITS) |
                        wrappingAdd(asInt(square), adam.varianceRounding) >> 12);
  }
}
`;

/** A parameter that has `pending` sees `row`. */
export const adamFor = ({ number, pending }: Parameter): string =>
  `adamOf(batch, ${number}, ${pending ? `${pointerTo(pending)}[row]` : '1.0f'})`;

export function learnValue(parameter: Parameter, at: string, sum: string): string {
  const tensors = [parameter.values, ...parameter.moments].map((tensor) => `${pointerTo(tensor)} + ${at}`);
  return `learnValue(${adamFor(parameter)}, ${sum}, ${tensors.join(', ')});`;
}

/** A thread's copy of an octet: the values, and then their moments. */
export const OCTET_STATE = 'float state[3][8];';

function copyState({ values, moments }: Parameter, row: string, copy: (own: string, at: string) => string): string {
  const copies = [values, ...moments].map((tensor, i) =>
    copy(`state[${i}]`, `${pointerTo(tensor)} + octetAt(${row}, octet)`),
  );
  return copies.join('\n');
}

/** It comes apart from `learnOctet`, so that the loads can be under way while the gradients are summed. */
export const loadState = (parameter: Parameter, row: string): string =>
  copyState(parameter, row, (own, at) => `loadOctetOnce(${own}, ${at});`);

/** Advances the loaded state by the eight floats of `sums`, and stores it. */
export function learnOctet(parameter: Parameter, row: string): string {
  const advance =
    parameter.moments.length === 1
      ? `advancePackedOctet(${adamFor(parameter)}, sums, state[0], state[1]);`
      : `advanceOctet(${adamFor(parameter)}, sums, state[0], state[1], state[2]);`;
  return advance + copyState(parameter, row, (own, at) => `storeOctetOnce(${at}, ${own});`);
}
