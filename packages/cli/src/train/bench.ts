import { join } from 'node:path';
import { type TaskOptions, settle, type OptionsOf } from '@ign-train/base/internal';
import { listMoves, parseFen, START_FEN } from '@ign-train/chess';
import { chessKind, PositionAppender } from '@ign-train/chess/internal';
import { DataSetWriter, makePlan, Random, prepareFamily, TrainingRun } from '@ign-train/core/internal';
import { withScratchFolder } from '../data/paths.js';
import { benchOptions } from '../options/train.js';
import { withReaders } from '../readers.js';
import { familyOf } from './families.js';
import { openInputs } from './inputs.js';

export interface BenchOptions<Arch = string> extends OptionsOf<typeof benchOptions, 'arch'>, TaskOptions {
  arch?: Arch;
}

export interface BenchResult {
  arch: string;
  backend: string;
  threads: number;
  batch: number;
  positions: number;
  seconds: number;
  /** On a GPU: compiling, the race of the kernels and the CPU's check of the first step. The speeds leave these out. */
  startSeconds?: number;
  positionsPerSecond: number;
  positionsPerCpuSecond: number;
  /** The most that the process has held so far. */
  peakMemoryMiB: number;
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

interface Moment {
  seen: number;
  seconds: number;
  cpu: NodeJS.CpuUsage;
}

type Settled = Awaited<ReturnType<typeof settle<typeof benchOptions, BenchOptions<string | string[]>>>>;

/** Opens the data and checks the plan, and gives the function that times the run. */
async function prepare(
  arch: string,
  paths: string[],
  scratch: string,
  options: Settled,
): Promise<() => Promise<BenchResult>> {
  const { positions, batch, threads } = options;
  const family = familyOf(arch);
  await prepareFamily(family, options);
  const training = await openInputs(paths, family, scratch, options);
  const stage = { data: training.map((_, set) => ({ set })) };
  const sizes = training.map(({ index }) => index.positions);
  const plan = await makePlan(family, { arch, positions, batch }, [stage], sizes);
  return async () => {
    const now = (seen = 0): Moment => ({ seen, seconds: performance.now() / 1000, cpu: process.cpuUsage() });
    const opened = now();
    let started = opened;
    const backend = await withReaders(plan, options, async (readers) => {
      const run = await TrainingRun.start({ ...options, family, plan, training, validation: [], threads, readers });
      try {
        if (run.model.device && positions > batch) {
          await run.advanceTo(batch);
          started = now(batch);
        }
        await run.advanceTo(positions);
        await run.settled();
      } finally {
        await run.close();
      }
      return run.backend;
    });
    options.signal?.throwIfAborted();
    const seconds = now().seconds - started.seconds;
    const { user, system } = process.cpuUsage(started.cpu);
    const timed = positions - started.seen;
    return {
      arch: plan.arch,
      backend,
      threads,
      batch,
      positions,
      seconds,
      ...(started !== opened && { startSeconds: Number((started.seconds - opened.seconds).toFixed(2)) }),
      positionsPerSecond: Math.round(timed / seconds),
      positionsPerCpuSecond: Math.round(timed / ((user + system) / 1e6)),
      peakMemoryMiB: Math.round(process.resourceUsage().maxRSS / 1024),
    };
  };
}

/**
 * Times a whole run from its first read of the data: loading, shuffling, steps and validation. It writes no net.
 * A list of architectures is timed one after another, on the same data.
 */
export function bench(given?: BenchOptions): Promise<BenchResult>;
export function bench(given: BenchOptions<string[]>): Promise<BenchResult[]>;
export async function bench(given: BenchOptions<string | string[]> = {}): Promise<BenchResult | BenchResult[]> {
  const options = await settle(benchOptions, given);
  return withScratchFolder(async (scratch) => {
    const paths = options.data ?? [await writeRandomGames(join(scratch, 'random games'))];
    const runs = [];
    for (const arch of [options.arch].flat()) runs.push(await prepare(arch, paths, scratch, options));
    const results = [];
    for (const run of runs) results.push(await run());
    return Array.isArray(given.arch) ? results : results[0];
  });
}
