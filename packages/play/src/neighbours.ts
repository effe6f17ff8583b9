import type { Block } from '@ign-train/core';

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

export interface Neighbourhood {
  block: Block;
  /** Adds to each label a share of its parent row's old score, times `scale`, less that row's new label. */
  carryOver(relabelledParents: Block, share: number, scale: number): void;
}
