// A search's margins are tuned to a scale, so a net of another scale plays worse however well it ranks positions.
import type { NnueNet } from '../net.js';
import { centipawns, mean, median, type Answer } from './probe.js';

const FAR = 1.5;
const [LEAST_POSITIONS, MAX_POSITIONS] = [20, 500];
/** Below this, one of the two has not learnt enough to have a scale. */
const LEAST_CORRELATION = 0.7;

/** A few huge values must not decide it, so both lists are bounded at three times their usual size. */
function compare(ours: number[], theirs: number[]): number | undefined {
  const sizes = [ours, theirs].map((values) => median(values.map(Math.abs)));
  const [x, y] = [ours, theirs].map((values, i) => values.map((value) => Math.max(-3, Math.min(3, value / sizes[i]))));
  const product = (a: number[], b: number[]): number => mean(a.map((value, i) => value * b[i])) - mean(a) * mean(b);
  const correlation = product(x, y) / Math.sqrt(product(x, x) * product(y, y));
  const ratio = sizes[0] / sizes[1];
  const isFar = ratio > 0 && ratio < Infinity && (ratio > FAR || ratio < 1 / FAR);
  return ours.length >= LEAST_POSITIONS && correlation > LEAST_CORRELATION && isFar
    ? Number(ratio.toPrecision(2))
    : undefined;
}

/** `blendsResults` is whether the games' results pull the net away from the scale of its labels. */
export function scaleWarnings(
  answers: Answer[],
  references: { role: string; net: NnueNet }[],
  blendsResults: boolean,
): string[] {
  const some = answers.filter((_, i) => i % Math.ceil(answers.length / MAX_POSITIONS) === 0);
  const ours = some.map(({ value }) => value);
  const labels = some.every(({ score }) => score !== undefined) ? some.map(({ score }) => score!) : [];
  const warnings = references.flatMap(({ role, net }) => {
    const theirs = some.map((answer) => centipawns(net, answer));
    const [ratio, ofLabels] = [ours, labels].map((values) => compare(values, theirs));
    // A net that is still young is small whatever its labels, but it is on its way to their scale.
    const cause = ofLabels
      ? `the labels have ${ofLabels} times that scale, so check the data's --score-unit (many engines print a normalised score) and --target`
      : 'check --target, --sigmoid-scale and --positions';
    if (ratio) return [`the net's scale is ${ratio} times that of ${role}; ${cause}`];
    return ofLabels ? [`the net's scale is moving away from that of ${role}; ${cause}`] : [];
  });
  const ratio = blendsResults && compare(ours, labels);
  const cure = 'set --sigmoid-scale to the scale that data inspect fits, or raise --positions';
  return ratio ? [...warnings, `the net's scale is ${ratio} times that of its labels; ${cure}`] : warnings;
}
