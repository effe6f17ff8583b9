import { addon, chooseBackend, type KernelOptions } from '../backend.js';

/** A net of patterns on a Reversi board. A pattern's code is its squares as a base-3 number: mover, other side, empty. */
export interface PatternTables {
  /** By square and pattern (48): the worth of that digit, or 0. */
  worths: Int32Array;
  /** By pattern: where its codes start in `slots`. */
  firstCodes: Int32Array;
  /** By code: the number of its weight. */
  slots: Int32Array;
  /** For each of 61 plies, a weight for each slot and then a bias. */
  weights: Int16Array;
  /** The length of a latent row. */
  width: number;
  /** By pattern: where its rows start in `latents`, or -1 if it has none. */
  firstRows: Int32Array;
  latents: Int8Array;
}

/** The first four arguments are the low and high halves of the mover's bitboard and of the other side's. */
// prettier-ignore
export interface ReversiTreeKernel {
  value(ml: number, mh: number, ol: number, oh: number, depth: number, alpha: number, beta: number, ms: number): number;
  bound(ml: number, mh: number, ol: number, oh: number, alpha: number): number;
}

interface Exports {
  createReversiTree(tables: PatternTables | undefined, options: object): ReversiTreeKernel;
}

/** Undefined on the TypeScript backend: the twin is `PlainTree` of `@ign-train/reversi`, which also runs in a browser. */
export function createReversiTree(tables?: PatternTables, options: KernelOptions = {}): ReversiTreeKernel | undefined {
  const backend = chooseBackend(options);
  return backend === 'typescript' ? undefined : addon<Exports>().createReversiTree(tables, { backend });
}
