// What goes up for each step, in one buffer named `batch`: the step's settings, and then the samples. So no launch has a
// parameter that changes.
import { NNUE_SAMPLE_WORDS, type NnueLoss, type NnueStep } from '../../nnue/interface.js';
import type { Net } from './net.js';
import { roundUp } from './stage.js';

const DOUBLES = [
  'scoreWeight',
  'perScore',
  'sigmoidOffset',
  'perLabel',
  'labelOffset',
  'exponent',
  'overCost',
] as const;
const INTEGERS = ['count', 'sparsity', 'momentumRounding', 'varianceRounding'] as const;
const FLOATS = ['beta1', 'gain1', 'beta2', 'gain2', 'lookahead'] as const;

const FIRST_INTEGER = 2 * DOUBLES.length;
const FIRST_FLOAT = FIRST_INTEGER + INTEGERS.length;
/** Each parameter has a stride, a keep and a limit. */
export const FIRST_UPDATE = FIRST_FLOAT + FLOATS.length;
export const UPDATE_WORDS = 3;

/** A C expression for each. */
export const setting = Object.fromEntries([
  ...DOUBLES.map((name, i) => [name, `((GLOBAL double*)batch)[${i}]`]),
  ...INTEGERS.map((name, i) => [name, `batch[${FIRST_INTEGER + i}]`]),
  ...FLOATS.map((name, i) => [name, `asFloat(batch[${FIRST_FLOAT + i}])`]),
]) as Record<(typeof DOUBLES | typeof INTEGERS | typeof FLOATS)[number], string>;

export const firstSampleWord = ({ parameters }: Net): number =>
  roundUp(FIRST_UPDATE + UPDATE_WORDS * parameters.length, NNUE_SAMPLE_WORDS);

/** Gives the part of `to` that it filled. */
export function packBatch(
  net: Net,
  to: ArrayBuffer,
  samples: Uint32Array,
  loss: NnueLoss,
  step?: NnueStep,
): Uint32Array {
  const doubles: Record<(typeof DOUBLES)[number], number> = {
    ...loss,
    perScore: 1 / loss.sigmoidScale,
    perLabel: 1 / loss.labelScale,
    overCost: 1 + loss.asymmetry,
  };
  const integers = { ...step, count: samples.length / NNUE_SAMPLE_WORDS };
  new Float64Array(to, 0, DOUBLES.length).set(DOUBLES.map((name) => doubles[name]));
  new Int32Array(to, 4 * FIRST_INTEGER).set(INTEGERS.map((name) => integers[name] ?? 0));
  if (step) {
    const floats = { ...step, gain1: 1 - step.beta1, gain2: 1 - step.beta2 };
    const updates = net.parameters.map(({ name }) => step.updates[name]);
    new Float32Array(to, 4 * FIRST_FLOAT).set([
      ...FLOATS.map((name) => floats[name]),
      ...updates.flatMap(({ stride, keep, limit }) => [stride, keep, limit]),
    ]);
  }
  const words = new Uint32Array(to, 0, firstSampleWord(net) + samples.length);
  words.set(samples, firstSampleWord(net));
  return words;
}
