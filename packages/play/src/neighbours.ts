import type { Block } from '@ign-train/core/internal';

/** Positions that lie a few random moves from those of the parent, and take their place. */
export interface NeighbourSettings {
  /** For each row of the parent. */
  count: number;
  /** The most moves between a row and its neighbour. */
  plies: number;
  /** The share that a neighbour takes on of what its row's old score knew beyond the new label. */
  carry: number;
  seed: number;
}

export const NEIGHBOUR_DEFAULTS = { plies: 4, carry: 1, seed: 1 };

export const NEIGHBOUR_LIMITS = { count: 100, plies: 20 };

/** For settings from a statement, which a stranger wrote. */
export function areNeighbourSettings(stated: Partial<NeighbourSettings>): stated is NeighbourSettings {
  const { count = 0, plies = 0, carry = -1, seed } = stated;
  const isWithin = (value: number, most: number): boolean => Number.isInteger(value) && value >= 1 && value <= most;
  return (
    isWithin(count, NEIGHBOUR_LIMITS.count) &&
    isWithin(plies, NEIGHBOUR_LIMITS.plies) &&
    carry >= 0 &&
    carry <= 1 &&
    Number.isInteger(seed)
  );
}

export interface Neighbourhood {
  block: Block;
  /** Adds to each label a share of its parent row's old score, times `scale`, less that row's new label. */
  carryOver(relabelledParents: Block, share: number, scale: number): void;
}
