// A search's margins are tuned to a scale, so a net of another scale plays worse however well it ranks positions.
import type { DiagnosisInput } from '@ign-train/core/internal';
import type { NnueNet } from '../net.js';
import { CENTIPAWNS } from '../train/targets.js';
import { centipawns, mean, median, type Answer } from './probe.js';

const FAR = 1.5;
const LEAST_POSITIONS = 20;
const MAX_POSITIONS = 500;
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

export type Reference = NonNullable<DiagnosisInput<unknown, NnueNet>['references']>[number];

/** A target's formula says nothing of a teacher that is another engine's net. */
export function comparable(references: Reference[], net: NnueNet, target: string): Reference[] {
  const nameOf = ({ architecture }: NnueNet): string | undefined => architecture.description.name;
  return references.filter((one) => one.isStart || target === CENTIPAWNS || nameOf(one.net) === nameOf(net));
}

/** `blendsResults` is whether the games' results pull the net away from the scale of its labels. */
export function judgeScale(
  answers: Answer[],
  references: Reference[],
  blendsResults: boolean,
): { unfit: string[]; warnings: string[] } {
  const some = answers.filter((_, i) => i % Math.ceil(answers.length / MAX_POSITIONS) === 0);
  const ours = some.map(({ value }) => value);
  const labels = some.every(({ score }) => score !== undefined) ? some.map(({ score }) => score!) : [];
  const unfit: string[] = [];
  const warnings: string[] = [];
  for (const { role, net, isStart } of references) {
    const theirs = some.map((answer) => centipawns(net, answer));
    const ratio = compare(ours, theirs);
    const ofLabels = compare(labels, theirs);
    const cause = ofLabels
      ? `the labels have ${ofLabels} times that scale, so check the data's --score-unit (many engines print a normalised score) and --target`
      : 'check --target, --sigmoid-scale and --positions';
    // A new net is small whatever its labels. Where those have the right scale, it has only not been trained for long.
    const isYoung = ratio !== undefined && ratio < 1 && !isStart && !ofLabels && labels.length > 0;
    if (ratio) (isYoung ? warnings : unfit).push(`the net's scale is ${ratio} times that of ${role}; ${cause}`);
    else if (ofLabels) warnings.push(`the net's scale is moving away from that of ${role}; ${cause}`);
  }
  const ratio = blendsResults && compare(ours, labels);
  const cure = 'set --sigmoid-scale to the scale that data inspect fits, or raise --positions';
  if (ratio) warnings.push(`the net's scale is ${ratio} times that of its labels; ${cure}`);
  return { unfit, warnings };
}
