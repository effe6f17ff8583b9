// What an engine prints for 100 of its net's units. Scaling and normalising by material make that differ by phase.
import type { TaskOptions } from '@ign-train/base/internal';
import type { FoundUnit } from '@ign-train/play/internal';
import { readEvaluation } from '../eval-lines.js';
import { PHASE_STARTS } from '../phases.js';
import { fitLine, LOOSE, type Sample } from './line.js';
import { quietPositions } from './positions.js';
import { repliesTo, searchShallowly, type Starter } from './questions.js';

const POSITIONS_EACH = 28;
/** Phases that lie this near their mean are left as they are. */
const EVEN = 0.015;

type ValuesOf = (fens: string[]) => Promise<(number | undefined)[]>;

/** For each of `PHASE_STARTS`; nothing where the scores there do not follow the values. */
export async function unitsByPhase(
  start: Starter,
  valuesOf: ValuesOf,
  task: TaskOptions,
): Promise<(number | undefined)[]> {
  const groups = PHASE_STARTS.map((placement) => quietPositions(placement, POSITIONS_EACH));
  const searches = (await searchShallowly(start, groups, task)).map((group) => group.filter(({ leaf }) => leaf));
  const leaves = searches.flat().map(({ leaf }) => leaf!);
  const valueOf = new Map((await valuesOf(leaves)).map((value, at) => [leaves[at], value]));
  return searches.map((group) => {
    const known = group.filter(({ leaf }) => valueOf.get(leaf!) !== undefined);
    const { slope, error = Infinity } = fitLine(known.map(({ leaf, score }): Sample => [-valueOf.get(leaf!)!, score!]));
    return slope > 0 && error <= LOOSE ? 100 * slope : undefined;
  });
}

const threeDigits = (unit: number): number => Number(unit.toPrecision(3));

export function foundUnit(measured: (number | undefined)[]): FoundUnit | undefined {
  const known = [...measured.keys()].filter((phase) => measured[phase] !== undefined);
  if (2 * known.length < measured.length) return undefined;
  const nearest = (phase: number): number => known.toSorted((a, b) => Math.abs(a - phase) - Math.abs(b - phase))[0];
  const units = measured.map((_, phase) => measured[nearest(phase)]!);
  const mean = units.reduce((sum, unit) => sum + unit) / units.length;
  const scoreUnit = Math.abs(mean - 100) < 100 * EVEN ? 100 : threeDigits(mean);
  const isEven = units.every((unit) => Math.abs(unit / scoreUnit - 1) <= EVEN);
  return isEven ? { scoreUnit } : { scoreUnit, phaseUnits: units.map(threeDigits) };
}

/**
 * For an engine whose net we do not have, from the values that its own `eval` prints. `pawnOf` gives the value that it
 * prints as 100, where the engine is a release that we know.
 */
export async function unitFromEval(
  start: Starter,
  pawnOf: (fen: string) => number | undefined,
  task: TaskOptions,
): Promise<FoundUnit | undefined> {
  async function valuesBy(command: string, fens: string[]): Promise<(number | undefined)[]> {
    return (await repliesTo(start, command, fens, task)).map((reply, at) => {
      const read = readEvaluation(reply, fens[at].includes(' b '), true);
      const pawn = read?.isNormalised ? read.isOfNet && pawnOf(fens[at]) : 100;
      return read && pawn ? (read.value * pawn) / 100 : undefined;
    });
  }
  const first = quietPositions(PHASE_STARTS.at(-1)!, 1);
  const [reply = []] = await repliesTo(start, 'eval', first, task);
  if (!reply.some((line) => /\d/.test(line))) return undefined;
  for (const command of ['raweval', 'eval']) {
    if ((await valuesBy(command, first))[0] === undefined) continue;
    return foundUnit(await unitsByPhase(start, (fens) => valuesBy(command, fens), task));
  }
}
