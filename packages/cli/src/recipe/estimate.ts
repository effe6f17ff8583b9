// Estimates come from trials: the real work starts in a scratch folder, and is stopped after a moment.
import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { type Progress, type TaskOptions, defaultThreads, settle } from '@ign-train/base/internal';
import type { GivenParameters } from '@ign-train/core/internal';
import { chess } from '@ign-train/engine';
import { isTreeSearch, simulationsOf } from '@ign-train/engine/internal';
import { generate as generateWith, type Game } from '@ign-train/play';
import { type Player, type PlayerFactory, BUILTIN } from '@ign-train/play/internal';
import { importData } from '../data/import.js';
import { isFolder, withScratchFolder } from '../data/paths.js';
import { importOptions } from '../options/data.js';
import { generateOptions } from '../options/play.js';
import { generate, type GenerateOptions } from '../play.js';
import { train } from '../train/train.js';
import type { GenerateStep, ImportStep, TrainStep } from './schema.js';
import { callOptions, type StepContext } from './steps.js';

/** Null where a trial could not tell. */
export interface Estimate {
  positions: number | null;
  seconds: number | null;
  bytes: number | null;
}

const TRIAL_MS = 2500;
const STAND_IN_POSITIONS = 5000;
/** A trial of a tree search makes at most this many for each move, and its time is scaled up. */
const TRIAL_SIMULATIONS = 200;
/** About half of a tree search's longest game. */
const PLIES_UNDER_WAY = 120;

interface Trial<Result> {
  /** Only if the work ended within the trial. */
  result?: Result;
  last?: Progress;
  /** For the whole work, at the pace of the trial. */
  seconds: number | null;
  bytes: number;
}

function folderBytes(folder: string): number {
  const names = existsSync(folder) ? readdirSync(folder) : [];
  return names.reduce((sum, name) => sum + statSync(join(folder, name)).size, 0);
}

/** Times the task of this name over the second half of its progress, when the code has warmed up. */
function trial<Result>(
  task: string,
  { signal }: TaskOptions,
  work: (out: string, options: TaskOptions) => Promise<Result>,
): Promise<Trial<Result>> {
  return withScratchFolder(async (scratch) => {
    const out = join(scratch, 'trial');
    const stop = new AbortController();
    const started = performance.now();
    const seen: (Progress & { at: number })[] = [];
    let timer: NodeJS.Timeout | undefined;
    const onProgress = (progress: Progress): void => {
      if (progress.task !== task || stop.signal.aborted || progress.done === seen.at(-1)?.done) return;
      seen.push({ ...progress, at: performance.now() });
      // Slow work has a while longer to show its pace.
      timer ??= setTimeout(() => stop.abort(), 8 * TRIAL_MS);
      if (seen.at(-1)!.at - seen[0].at > TRIAL_MS) stop.abort();
    };
    const result = await work(out, { onProgress, signal: AbortSignal.any([stop.signal, signal ?? []].flat()) })
      .catch((error) => (stop.signal.aborted && !signal?.aborted ? undefined : Promise.reject(error)))
      .finally(() => clearTimeout(timer));
    const bytes = folderBytes(out);
    if (result) return { result, seconds: (performance.now() - started) / 1000, bytes };
    if (seen.length < 2) return { seconds: null, bytes };
    const middle = seen[Math.floor(seen.length / 2) - 1];
    const last = seen.at(-1)!;
    const pace = (last.at - middle.at) / 1000 / (last.done - middle.done);
    return { last, seconds: last.total ? pace * last.total : null, bytes };
  });
}

/** Chess whose players tell of each move that they have searched. */
function watchedChess(onSearch: (gamesPerThread: number) => void): Game {
  const watched = (start: PlayerFactory, gamesPerThread = start.gamesPerThread ?? 1): PlayerFactory => {
    async function startWatched(variant: Parameters<PlayerFactory>[0]): Promise<Player> {
      const player = await start(variant);
      const search = player.search.bind(player);
      // Only self-play shares threads; the searches before it try the engine out.
      if (variant.sharesThread) player.search = (request) => search(request).finally(() => onSearch(gamesPerThread));
      return player;
    }
    return Object.assign(startWatched, { gamesPerThread });
  };
  async function openEngine(...values: Parameters<Game['openEngine']>): ReturnType<Game['openEngine']> {
    const engine = await chess.openEngine(...values);
    return { ...engine, player: watched(engine.player) };
  }
  return { ...chess, openEngine };
}

/** A tree search's games run side by side and end in waves, so the trial times their moves, each of which is a position. */
async function treeSearchSeconds(given: GenerateOptions): Promise<number | null> {
  const options = await settle(generateOptions, given);
  const simulations = simulationsOf(chess.fixedLimit(options));
  const limit = simulations > TRIAL_SIMULATIONS &&
    simulations < Infinity && { depth: undefined, nodes: TRIAL_SIMULATIONS };
  const { seconds } = await trial('searching', given, (out, task) => {
    let done = 0;
    const game = watchedChess((gamesPerThread) => {
      const games = gamesPerThread * (options.threads ?? defaultThreads());
      // Even a few positions take a whole wave, and the games that are under way at the end are wasted.
      const underWay = games * PLIES_UNDER_WAY;
      const total = Math.max(options.positions, underWay) + underWay;
      if (++done % games === 0) task.onProgress?.({ task: 'searching', unit: 'positions', done, total });
    });
    return generateWith(game, { ...options, ...limit, out, signal: task.signal });
  });
  return seconds && seconds * (limit ? simulations / TRIAL_SIMULATIONS : 1);
}

export class Estimator {
  private constructor(
    private readonly context: StepContext,
    /** A little data of the same game, to train on and to take the size of a position from. */
    private readonly standIn: string,
  ) {}

  static async start(scratch: string, context: StepContext): Promise<Estimator> {
    const { game, threads, signal } = context;
    const settings = { generate: BUILTIN, depth: 1, positions: STAND_IN_POSITIONS };
    const { out } = await generate(
      callOptions(generateOptions, settings, { game, threads, signal, out: join(scratch, 'stand-in') }),
    );
    return new Estimator(context, out);
  }

  private bytesOf(positions: number): number {
    return Math.round((positions * folderBytes(this.standIn)) / STAND_IN_POSITIONS);
  }

  async importing(step: ImportStep): Promise<Estimate> {
    const paths = step.import;
    const { result, last, seconds, bytes } = await trial('reading', this.context, (out, task) =>
      importData(paths, out, callOptions(importOptions, step, task)),
    );
    if (result) return { positions: result.positions, seconds, bytes };
    // Only plain files tell how far they have been read.
    if (last?.unit !== 'bytes' || paths.some((path) => isFolder(path) || /\.(gz|bz2)$/i.test(path)))
      return { positions: null, seconds: null, bytes: null };
    const positions = Math.round((Number(last.figures?.positions) * last.total!) / last.done);
    return { positions, seconds, bytes: step.inPlace ? 0 : this.bytesOf(positions) };
  }

  async generating(step: GenerateStep): Promise<Estimate> {
    const { game, threads, signal } = this.context;
    const size = { positions: step.positions, bytes: this.bytesOf(step.positions) };
    // A trial must not call on the workers of a queue.
    if (step.queue) return { ...size, seconds: null };
    if (await isTreeSearch({ ...step, engine: step.generate })) {
      const options = callOptions(generateOptions, step, { game, threads, signal, out: 'trial' });
      return { ...size, seconds: await treeSearchSeconds(options) };
    }
    const { seconds } = await trial('generating', this.context, (out, task) =>
      generate(callOptions(generateOptions, step, { game, threads, out, ...task })),
    );
    return { ...size, seconds };
  }

  async training(arch: TrainStep['arch'], parameters: GivenParameters & { positions: number }): Promise<Estimate> {
    const { seconds, bytes, result } = await trial('training', this.context, (out, task) =>
      train({ arch, parameters, data: this.standIn, threads: this.context.threads, out, ...task }),
    );
    // A stopped trial leaves one checkpoint. A run holds two while it replaces one, which also covers the net.
    return { positions: parameters.positions, seconds, bytes: result ? bytes : 2 * bytes };
  }
}
