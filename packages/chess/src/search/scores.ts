import type { Score } from '@ign-train/play/internal';

export const MAX_PLY = 128;
export const MAX_DEPTH = 100;

/** Being mated `n` plies from the root scores `n - MATE`. */
export const MATE = 32000;
export const INFINITE = MATE + 1;
/** Scores beyond this are mates. */
export const MATE_BOUND = MATE - MAX_PLY - 1;
export const MAX_EVALUATION = 20000;

export function toScore(value: number): Score {
  if (Math.abs(value) <= MATE_BOUND) return { unit: 'cp', value };
  return { unit: 'mate', value: value > 0 ? (MATE - value + 1) >> 1 : (-MATE - value) / 2 };
}
