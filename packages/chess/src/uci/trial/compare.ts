// Compares what an engine prints with a net, number for number.
import type { TaskOptions } from '@ign-train/base/internal';
import { columnsOf, type Column } from './columns.js';
import { checkedPositions } from './positions.js';
import { repliesTo, type Starter } from './questions.js';

/** What an engine may print for a position. All but the first follow from its formula. */
export interface Readings {
  value: number;
  score?: number;
  scoreWithoutClock?: number;
  /** These two are not rounded. */
  valueInCentipawns?: number;
  scoreInCentipawns?: number;
}

export interface NetValues {
  readingsOf(fen: string): Readings;
  /** Engines fuse and reorder sums of floats, which moves a value by 1 now and then. */
  hasFloats: boolean;
}

export interface Agreement {
  column: Column;
  reading: keyof Readings;
  /** For each position, what the column should have, and the number of those where it has. */
  expected: number[];
  equal: number;
  isExact: boolean;
}

export interface Comparison {
  command: string;
  fens: string[];
  replies: string[][];
  columns: Column[];
  /** Absent where the engine printed no numbers. */
  best?: Agreement;
}

/** The usual command, and those with which engines print a value that `eval` shows only scaled. */
export const EVAL_COMMANDS = ['eval', 'raweval', 'eval detailed'];
const MAX_ROUNDED_SHARE = 0.03;

function agreement(column: Column, reading: keyof Readings, expected: number[], mayRound: boolean): Agreement {
  const gaps = expected.map((number, at) => Math.abs(number - (column.numbers[at] ?? Infinity)));
  const equal = gaps.filter((gap) => gap === 0).length;
  const isRounded = equal >= (1 - MAX_ROUNDED_SHARE) * gaps.length && gaps.every((gap) => gap <= 2);
  return { column, reading, expected, equal, isExact: equal === gaps.length || (mayRound && isRounded) };
}

/** The column and the reading that agree most often. There may be fewer readings than positions. */
export function bestAgreement(columns: Column[], readings: Readings[], hasFloats: boolean): Agreement | undefined {
  const all = (Object.keys(readings[0]) as (keyof Readings)[]).flatMap((reading) => {
    const isReal = reading.endsWith('InCentipawns');
    return (isReal ? [Math.round, Math.trunc] : [Math.trunc]).flatMap((round) => {
      const expected = readings.map((one) => round(one[reading]!) + 0);
      return columns.map((column) => agreement(column, reading, expected, hasFloats || isReal));
    });
  });
  return all.sort((a, b) => b.equal - a.equal)[0];
}

/** One comparison for each command that was tried, the best first. */
export async function compareEvals(start: Starter, net: NetValues, task: TaskOptions): Promise<Comparison[]> {
  const fens = checkedPositions();
  const readings = fens.map(net.readingsOf);
  const tried: Comparison[] = [];
  for (const command of EVAL_COMMANDS) {
    const replies = await repliesTo(start, command, fens, task);
    const columns = columnsOf(replies, fens);
    const best = bestAgreement(columns, readings, net.hasFloats);
    tried.push({ command, fens, replies, columns, best });
    // No engine has the other commands without the first.
    if (best?.isExact || !tried[0].best) break;
  }
  return tried.sort((a, b) => (b.best?.equal ?? -1) - (a.best?.equal ?? -1));
}
