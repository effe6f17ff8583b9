import { listMoves, parseFen, START_FEN, type ChessBlock } from '@ign-train/chess';
import { PositionAppender } from '@ign-train/chess/internal';
import { makePlan, Random, type DataSetIndex } from '@ign-train/core/internal';
import { nnueFamily } from '../src/internal.js';

/** Positions of random games, with random scores and results. */
export function randomBlock(count: number, seed = 1) {
  const random = new Random(seed);
  const rows = new PositionAppender();
  for (let board = parseFen(START_FEN), ply = 0; rows.rows < count; ply++) {
    const moves = listMoves(board);
    if (!moves.length || ply > 220) {
      [board, ply] = [parseFen(START_FEN), 0];
      continue;
    }
    const move = moves[random.below(moves.length)];
    if (random.below(8) === 0) rows.add(board, move, random.below(801) - 400, random.below(3) - 1, ply);
    board.make(move);
  }
  return rows.take();
}

/** The defaults of the first two releases, where they have changed since. Every gradient and moment is then in plain sight. */
export const FIRST_DEFAULTS = {
  pieceFactors: false,
  fullRateInputs: 512,
  packMoments: false,
  packGradients: false,
  saveUpSteps: false,
};

export async function planFor(arch: string, parameters = {}) {
  const plan = await makePlan(nnueFamily, { arch, batch: 256, ...parameters }, [{ data: [{ set: 0 }] }], [1e6]);
  return plan as Parameters<typeof nnueFamily.sampler>[0];
}

export function select(plan, block: ChessBlock, { random = undefined as Random | undefined, scoreUnit = 100 } = {}) {
  const samples = new Uint32Array(8 * block.rows);
  const rows = Uint32Array.from({ length: block.rows }, (_, row) => row);
  const count = nnueFamily.sampler(plan).select({ index: { scoreUnit } as DataSetIndex, block, rows, random }, samples);
  return samples.subarray(0, 8 * count);
}

export const labelOf = (samples: Uint32Array, number: number) => new Float32Array(samples.buffer)[8 * number + 6];
export const sigmoid = (x: number) => 1 / (1 + Math.exp(-x));
