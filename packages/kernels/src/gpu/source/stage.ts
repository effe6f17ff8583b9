// A step is a list of stages, each of them one launch. A stage may have variants, which all give the same bytes.
import { BLOCK_THREADS } from '../hosts/host.js';

/** C for a number of blocks. It sees `block`, `thread`, and `id`, which counts threads over all of its blocks. */
export interface Job {
  blocks: number;
  body: string;
  /**
   * How many blocks must fit a multiprocessor, which sets the registers that CUDA's compiler gives a thread. With the
   * default of four it has 64, and an H100 holds all chunks of 16,384 positions at once.
   */
  residentBlocks?: number;
}

export interface Stage {
  name: string;
  /** A validation runs only the first kind, and only some steps the last. */
  phase: 'forward' | 'learn' | 'lookahead';
  /** By a label. The first serves where there is no race. */
  variants: Record<string, Job>;
}

export const ceilDivide = (count: number, size: number): number => Math.ceil(count / size);
export const roundUp = (count: number, size: number): number => size * ceilDivide(count, size);

export const stage = (name: string, phase: Stage['phase'], job: Job): Stage => ({ name, phase, variants: { '': job } });

/** A variant for each size of something. */
export function variantsOf(label: string, sizes: number[], jobFor: (size: number) => Job): Stage['variants'] {
  return Object.fromEntries(sizes.map((size) => [`${size} ${label}`, jobFor(size)]));
}

/** One thread for each `id` below `count`. */
export function threads(count: number, body: string): Job {
  return { blocks: ceilDivide(count, BLOCK_THREADS), body: `if (id >= ${count}) return;${body}` };
}

/** Enough to fill any card twice over. */
const MOST_BLOCKS = 2048;

/** Runs `body` for each `item` below `count`, which only the card knows, and which is at most `most`. */
export function items(count: string, most: number, body: string): Job {
  const blocks = Math.min(MOST_BLOCKS, ceilDivide(most, BLOCK_THREADS));
  return {
    blocks,
    body: `for (int item = id, end = ${count}; item < end; item += ${blocks * BLOCK_THREADS}) {${body}\n}`,
  };
}

/** Jobs that are independent and have no barrier share a launch, so that small ones hide behind large ones. */
export function together(...jobs: (Job | false | undefined)[]): Job {
  let blocks = 0;
  const branches: string[] = [];
  for (const job of jobs) {
    if (!job || !job.blocks) continue;
    branches.push(`if (BLOCK < ${blocks + job.blocks}) {
      const int block = BLOCK - ${blocks}, id = block * THREADS + thread;
      ${job.body}
    }`);
    blocks += job.blocks;
  }
  return { blocks, body: branches.join(' else ') };
}

/** Nine digits name every float exactly. */
export const floatLiteral = (value: number): string => `(${Math.fround(value).toExponential(8)}f)`;
export const doubleLiteral = (value: number): string => `(${value.toExponential()})`;
