// Scores and results in the cells of a table, which are written in several ways.
import { quote } from '@ign-train/base/internal';
import { NO_SCORE } from '../data/columns.js';
import { mateFor, resultFor, scoreFor, type View } from './sides.js';
import { centipawns, decimal, plainInteger, pointsResult, refuse } from './text.js';

const MISSING = /^([-*?]|n\/?a|nan|none|null|\\N|)$/i;
const NUMBER = /^[+-]?(\d+([.,]\d*)?|[.,]\d+)(e[+-]?\d+)?$/i;
const MATE = /^([+-]?)(?:#|M|mate ?)([+-]?)(\d+)$/i;
const WINNERS = new Map(Object.entries({ white: 1, draw: 0, black: -1 }));

export const isMissing = (cell = ''): boolean => cell === '' || (cell.length <= 4 && MISSING.test(cell));
const unbracketed = (cell: string): string => (cell[0] === '[' && cell.endsWith(']') ? cell.slice(1, -1).trim() : cell);
export const numberIn = (cell: string): number => (NUMBER.test(cell) ? decimal(cell) : NaN);

function pointsIn(cell: string): number | undefined {
  const text = unbracketed(cell);
  return pointsResult(NUMBER.test(text) ? String(decimal(text)) : text) ?? WINNERS.get(cell.toLowerCase());
}

/** A column's values in the first rows. */
export const valuesOf = (rows: string[][], column = -1): string[] =>
  rows.map((cells) => cells[column]).filter((cell) => !isMissing(cell));

/** Most, not all: a damaged cell must be a bad record, and not change how its column is read. */
export const shareOf = (values: string[], test: (value: string) => boolean): number =>
  values.filter(test).length / Math.max(values.length, 1);

export const isScore = (cell: string): boolean => NUMBER.test(cell) || MATE.test(cell);
export const isResult = (cell: string): boolean => pointsIn(cell) !== undefined || [-1, 2].includes(numberIn(cell));

/** A loss, a draw and a win. `1-0` and the like count as points. */
export const RESULT_SCALES = ['0/0.5/1', '0/1/2', '-1/0/1'] as const;
export type ResultScale = (typeof RESULT_SCALES)[number];
export const [POINTS, COUNTED, SIGNED] = RESULT_SCALES;

/** Undefined where there are only the bare numbers 0 and 1, which fit all three. */
export function resultScaleOf(values: string[]): ResultScale | undefined {
  const shares: [ResultScale, number][] = [
    [COUNTED, shareOf(values, (value) => numberIn(value) === 2)],
    [SIGNED, shareOf(values, (value) => numberIn(value) === -1)],
    [POINTS, shareOf(values, (value) => pointsIn(value) !== undefined && !Number.isInteger(numberIn(value)))],
  ];
  const [[scale, share]] = shares.sort(([, a], [, b]) => b - a);
  if (share > 0) return scale;
  return values.length > 0 && values.every((value) => value.length === 1) ? undefined : POINTS;
}

/** Gives the result of `side`, which is to move. */
export function resultReader(scale: ResultScale, view: View): (side: number, cell?: string) => number | undefined {
  const known = new Map<string, number>();
  return (side, cell = '') => {
    let result = known.get(cell);
    if (result === undefined) {
      if (isMissing(cell)) return undefined;
      result = scale === POINTS ? pointsIn(cell) : numberIn(cell) - (scale === COUNTED ? 1 : 0);
      if (result !== 1 && result !== 0 && result !== -1)
        refuse(`the result ${quote(cell)} is none of ${scale}, as in the first rows`);
      if (known.size < 100) known.set(cell, result);
    }
    return resultFor(side, result, view);
  };
}

export const SCORE_SCALES = ['cp', 'pawns'] as const;
export type ScoreScale = (typeof SCORE_SCALES)[number];

export const haveFractions = (values: string[]): boolean =>
  shareOf(
    values.filter((value) => Math.abs(numberIn(value)) > 0),
    (value) => !Number.isInteger(numberIn(value)),
  ) > 0.5;

/** Gives the score of `side`, which is to move. `cp` stands for the data's own unit. */
export function scoreReader(
  scale: ScoreScale,
  areFractions: boolean,
  view: View,
): (side: number, cell?: string) => number {
  return (side, cell = '') => {
    const whole = scale === 'cp' ? plainInteger(cell) : NaN;
    if (Math.abs(whole) < 32768) return scoreFor(side, whole, view);
    if (isMissing(cell)) return NO_SCORE;
    const [, before, after, moves] = MATE.exec(cell) ?? [];
    if (moves) return mateFor(side, before !== '-' && after !== '-', Number(moves), view);
    const value = numberIn(cell);
    if (scale === 'pawns') {
      if (Number.isNaN(value)) refuse(`the score ${quote(cell)} is not a number`);
      return scoreFor(side, centipawns(100 * value), view);
    }
    if (!areFractions && /\d[.,]\d{3}$/.test(cell) && !/[.,]000$/.test(cell))
      refuse(`the score ${quote(cell)} could have decimals or thousands; save numbers without grouping`);
    if (!(Math.abs(value + 0.5) < 32768 && (areFractions || value % 1 === 0)))
      refuse(`the score ${quote(cell)} is not a whole number from -32768 to 32767`);
    return scoreFor(side, Math.min(Math.round(value), 32767) | 0, view);
  };
}
