import { IgnError } from '@ign-train/base';
import { type TaskOptions, settle, type OptionsOf } from '@ign-train/base/internal';
import { loadRow, type Board, type ChessBlock } from '@ign-train/chess';
import { NnueNet, findPermutation, permuted } from '@ign-train/nnue/internal';
import { withDataSet } from '../data/paths.js';
import { permuteNetOptions } from '../options/nets.js';
import { openNet, writeConversion, type ConvertedNet, type NetOptions } from './nets.js';

export interface PermuteNetOptions extends OptionsOf<typeof permuteNetOptions, 'file' | 'out'>, TaskOptions {}

export interface PermutedNet extends ConvertedNet {
  /** The shares of the first dense layer's 4-byte blocks of inputs that are not zero. */
  blocksBefore: number;
  blocksAfter: number;
}

const POSITIONS = 8192;
const BLOCKS_READ = 16;

async function drawBoards(path: string, task: TaskOptions): Promise<Board[]> {
  return withDataSet(path, task, async (set) => {
    if (set.index.game !== 'chess') throw new IgnError('WRONG_GAME', `${path}: this is ${set.index.game} data`);
    const blocks: ChessBlock[] = [];
    for await (const block of await set.glance(BLOCKS_READ)) blocks.push(block as ChessBlock);
    const boards = blocks.flatMap((block) => {
      const length = Math.min(block.rows, Math.ceil(POSITIONS / blocks.length));
      return Array.from({ length }, (_, i) => loadRow(block, Math.floor((i * block.rows) / length)));
    });
    if (boards.length === 0) throw new IgnError('EMPTY_DATA', `${path}: the data set is empty`);
    return boards;
  });
}

async function openNnue(path: string, options: NetOptions): Promise<NnueNet> {
  const { net } = await openNet(path, options);
  if (net instanceof NnueNet) return net;
  throw new IgnError('BAD_ARGUMENT', `${path} is a ${net.arch} net; only an NNUE net can be permuted`);
}

/** Writes a net with its neurons reordered, so that an engine can skip more zeros. Its values and its lineage stay. */
export async function permuteNet(path: string, out: string, given: PermuteNetOptions): Promise<PermutedNet> {
  const options = await settle(permuteNetOptions, { ...given, file: path, out });
  let shares!: Pick<PermutedNet, 'blocksBefore' | 'blocksAfter'>;
  const written = await writeConversion(path, out, options, async () => {
    const net = await openNnue(path, options);
    const { signal, onProgress, onWarning } = options;
    const boards = await drawBoards(options.data, { signal, onProgress, onWarning });
    const { order, ...measured } = findPermutation(net, boards, signal);
    shares = measured;
    return { arch: net.arch, content: permuted(net, order).toBytes(), parameters: { order } };
  });
  return { ...written, ...shares };
}

/** Repeats a permutation that a manifest records. */
export function permuteAgain(path: string, out: string, order: unknown, options: NetOptions): Promise<ConvertedNet> {
  return writeConversion(path, out, options, async () => {
    const net = await openNnue(path, options);
    return { arch: net.arch, content: permuted(net, order).toBytes() };
  });
}
