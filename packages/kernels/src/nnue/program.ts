import type { Operation, RelationTable } from '../operations.js';
import type { NnueRange, NnueShape } from './shape.js';

/**
 * A net as training takes it: its input tables, and the operations that every reading of it walks.
 *
 * `width` is a multiple of 32, or of 64 before a pairwise product, and may be more than the operations' sizes say: a
 * column whose weights are all zero stays so. The first layer's `inputs` follow from it.
 */
export interface NnueProgram extends Omit<NnueShape, 'activation' | 'skipScale'> {
  /**
   * Their tensors are named by their kind, and by that with `.psqt`. The former has `.moments`, where a word packs both of
   * Adam's. Without a base, a row decays by `ownKeep` in the steps that touch it.
   */
  relations: readonly (RelationTable & { range: NnueRange })[];
  operations: readonly Operation[];
  /** The loss is |prediction − target| to this power, from 1 to 4. */
  lossExponent: number;
}
