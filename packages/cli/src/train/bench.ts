import { join } from 'node:path';
import type { TaskOptions } from '@ign-train/base';
import { settle, type OptionsOf } from '@ign-train/base/internal';
import { chessKind, listMoves, parseFen, START_FEN } from '@ign-train/chess';
import { PositionAppender } from '@ign-train/chess/internal';
import { DataSetWriter, makePlan, Random } from '@ign-train/core';
import { TrainingRun } from '@ign-train/core/internal';
import { withScratchFolder } from '../data/paths.js';
import { benchOptions } from '../options/train.js';
import { withReaders } from '../readers.js';
import { familyOf } from './families.js';
import { openInputs } from './inputs.js';

export interface BenchOptions extends OptionsOf<typeof benchOptions>, TaskOptions {}

export interface BenchResult {
  arch: string;
  backend: string;
  threads: number;
  batch: number;
  positions: number;
  seconds: number;
  positionsPerSecond: number;
  positionsPerCpuSecond: number;
}

async function writeRandomGames(folder: string): Promise<string> {
  const random = new Random(0);
  const rows = new PositionAppender();
  const games = 2000;
  for (let game = 0; game < games; game++) {
    const board = parseFen(START_FEN);
    for (let ply = 0, moves = listMoves(board); ply < 200 && moves.length; ply++, moves = listMoves(board)) {
      const move = moves[random.below(moves.length)];
      rows.add(board, move, random.below(401) - 200, 0, ply, game);
      board.make(move);
    }
  }
  const writer = DataSetWriter.create(folder, chessKind());
  await writer.append(rows.take());
  await writer.commit({ games });
  return folder;
}

/** Times a whole run from its first read of the data: loading, shuffling, steps and validation. It writes no net. */
export async function bench(given: BenchOptions = {}): Promise<BenchResult> {
  const options = await settle(benchOptions, given);
  const { arch, positions, batch, threads } = options;
  const family = familyOf(arch);
  return withScratchFolder(async (scratch) => {
    const paths = options.data ?? [await writeRandomGames(join(scratch, 'random games'))];
    const training = await openInputs(paths, family, scratch, options);
    const stage = { data: training.map((_, set) => ({ set })) };
    const plan = await makePlan(
      family,
      { arch, positions, batch },
      [stage],
      training.map(({ index }) => index.positions),
    );
    const [started, cpuBefore] = [performance.now(), process.cpuUsage()];
    const backend = await withReaders(plan, threads, async (readers) => {
      const run = await TrainingRun.start({ ...options, family, plan, training, validation: [], threads, readers });
      await run.advanceTo(positions).finally(() => run.close());
      return run.model.backend;
    });
    options.signal?.throwIfAborted();
    const seconds = (performance.now() - started) / 1000;
    const { user, system } = process.cpuUsage(cpuBefore);
    const [positionsPerSecond, positionsPerCpuSecond] = [seconds, (user + system) / 1e6].map((time) =>
      Math.round(positions / time),
    );
    return {
      arch: plan.arch,
      backend,
      threads,
      batch,
      positions,
      seconds,
      positionsPerSecond,
      positionsPerCpuSecond,
    };
  });
}
