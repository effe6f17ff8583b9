// Scores and results in the columns of a table. No such file says how they are written, so its first rows decide.
import { quote } from '@ign-train/base/internal';
import { NO_SCORE, negateScore } from '../data/columns.js';
import type { Reading, View } from './format.js';
import { centipawns, decimal, mateInMoves, pointsResult, refuse } from './text.js';

const MISSING = /^([-*?]|n\/?a|nan|none|null|\\N|)$/i;
const NUMBER = /^[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?$/i;
const MATE = /^([+-]?)(?:#|M|mate ?)([+-]?)(\d+)$/i;
const WINNERS: Record<string, number | undefined> = { white: 1, draw: 0, black: -1 };

export const isMissing = (cell = ''): boolean => MISSING.test(cell);
const unbracketed = (cell: string): string => cell.replace(/^\[ *(.*?) *\]$/, '$1');
const numberIn = (cell: string): number => (NUMBER.test(cell) ? decimal(cell) : NaN);
const pointsIn = (cell: string): number | undefined => pointsResult(unbracketed(cell)) ?? WINNERS[cell.toLowerCase()];

/** A column's values in the first rows. */
export const valuesOf = (rows: string[][], column: number): string[] =>
  rows.map((cells) => cells[column]).filter((cell) => !isMissing(cell));

/** Most, not all: a damaged cell must be a bad record, and not change how its column is read. */
export const shareOf = (values: string[], test: (value: string) => boolean): number =>
  values.filter(test).length / Math.max(values.length, 1);

export const isScore = (cell: string): boolean => NUMBER.test(cell) || MATE.test(cell);
export const isResult = (cell: string): boolean => pointsIn(cell) !== undefined || [-1, 2].includes(numberIn(cell));

/** Among columns without names: that of results, and those of other numbers. Of two that fit alike, the first wins. */
export function labelColumns(rows: string[][], columns: number[]): { result?: number; numbers: number[] } {
  const fit = (column: number): number => {
    const values = valuesOf(rows, column);
    const share = shareOf(values, isResult);
    return share < 0.8 ? 0 : share + shareOf(values, (value) => isResult(value) && !/^[+-]?\d$/.test(value)) / 10;
  };
  const [result] = columns.filter(fit).sort((a, b) => fit(b) - fit(a));
  const isNumbers = (column: number): boolean => column !== result && shareOf(valuesOf(rows, column), isScore) > 0.25;
  return { result, numbers: columns.filter(isNumbers) };
}

/** A loss, a draw and a win are 0, 0.5 and 1 (or 0-1, 1/2-1/2 and 1-0); 0, 1 and 2; or -1, 0 and 1. */
export type Scheme = 'points' | 'counted' | 'signed';

/** Undefined where there are only the bare numbers 0 and 1, which fit all three. */
export function schemeOf(values: string[]): Scheme | undefined {
  const shares: [Scheme, number][] = [
    ['counted', shareOf(values, (value) => numberIn(value) === 2)],
    ['signed', shareOf(values, (value) => numberIn(value) === -1)],
    ['points', shareOf(values, (value) => pointsIn(value) !== undefined && !Number.isInteger(numberIn(value)))],
  ];
  const [[scheme, share]] = shares.sort(([, a], [, b]) => b - a);
  return share > 0 ? scheme : values.every((value) => value.length === 1) && values.length > 0 ? undefined : 'points';
}

export function resultIn(cell: string, scheme: Scheme): number | undefined {
  const result = scheme === 'points' ? pointsIn(cell) : numberIn(cell) - (scheme === 'counted' ? 1 : 0);
  return result === 1 || result === 0 || result === -1 ? result : undefined;
}

export function resultReader(reading: Reading, scheme: Scheme, usual: View): (cell?: string) => number | undefined {
  const expected = { points: '1, 0.5 or 0', counted: '2, 1 or 0', signed: '1, 0 or -1' }[scheme];
  return (cell = '') =>
    isMissing(cell)
      ? undefined
      : reading.resultFrom(
          usual,
          resultIn(cell, scheme) ?? refuse(`the result ${quote(cell)} is not ${expected}, as in the first rows`),
        );
}

/** Whole numbers are the data's own units. A column of fractions is in pawns, unless its name says centipawns. */
export function scoreReader(reading: Reading, values: string[], usual: View, name = ''): (cell?: string) => number {
  const numbers = values.filter((value) => Math.abs(numberIn(value)) > 0);
  const areFractions = shareOf(numbers, (value) => !Number.isInteger(numberIn(value))) > 0.5;
  const inPawns = !/cp|centi/.test(name) && (areFractions || /pawn/.test(name));
  if (
    inPawns &&
    numbers.length >= 20 &&
    shareOf(numbers, (value) => numberIn(value) > 0 && numberIn(value) <= 1) === 1
  ) {
    reading.findings.warn('the scores all lie between 0 and 1, as chances of winning do, and were not read');
    return () => NO_SCORE;
  }
  if (inPawns && !/pawn/.test(name)) reading.findings.warn('the scores have decimals, and were read as pawns');

  return (cell = '') => {
    if (isMissing(cell)) return NO_SCORE;
    const [, before, after, moves] = MATE.exec(cell) ?? [];
    if (moves) return mateScore(reading, usual, before !== '-' && after !== '-', Number(moves));
    const value = numberIn(cell);
    if (!inPawns && /\d[.,]\d{3}$/.test(cell) && !/[.,]000$/.test(cell) && !areFractions)
      refuse(`the score ${quote(cell)} could have decimals or thousands; save numbers without grouping`);
    const fits = inPawns ? !Number.isNaN(value) : Math.abs(value + 0.5) < 32768 && (areFractions || value % 1 === 0);
    if (!fits) refuse(`the score ${quote(cell)} is not a ${inPawns ? 'number' : 'whole number from -32768 to 32767'}`);
    return reading.scoreFrom(usual, inPawns ? centipawns(100 * value) : Math.round(value) | 0);
  };
}

/** For the side to move, where the side of `usual` mates, or is mated, in so many moves. */
export function mateScore(reading: Reading, usual: View, wins: boolean, moves: number): number {
  const moverWins = reading.scoreFrom(usual, wins ? 1 : -1) > 0;
  return moves === 0 && moverWins ? negateScore(mateInMoves(0)) : mateInMoves(moverWins ? moves : -moves);
}
