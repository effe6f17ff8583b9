import { availableParallelism } from 'node:os';
import type { TaskOptions } from '@ign-train/base';
import { withFolderLock } from '@ign-train/base/internal';
import { countFrom, pickSettings, ResumableDataSet, runInOrder, sliceBlock } from '@ign-train/core/internal';
import { manifestPath, type Signing } from '@ign-train/provenance';
import { reversiColumns, reversiKind } from '../data/layout.js';
import { generateSchemas } from '../settings.js';
import { identifyEngine, playerOf, type ReversiEngine } from './engine.js';
import { openSeat, type Seat } from './seat.js';
import type { SelfPlaySettings } from './self-play.js';

type Settings = Omit<SelfPlaySettings, 'solve'>;

export interface ReversiGenerateOptions extends Omit<ReversiEngine, 'moveTime'>, Partial<Settings>, TaskOptions {
  /** The folder of the new data set. The same call resumes an unfinished one. */
  out: string;
  positions: number;
  /** Default: one for each core. Never changes the data. */
  threads?: number;
  signing?: Signing;
}

export interface GeneratedGames {
  out: string;
  manifest: string;
  engine: string;
  positions: number;
  games: number;
  /** The positions that the folder held already. */
  resumedFrom: number;
}

/** About 2,000 games, which is the most that a kill can lose. */
const MAX_SHARD_ROWS = 1 << 17;

/** Makes a signed data set of exactly `positions` from an engine's games against itself. */
export async function generateReversi(options: ReversiGenerateOptions): Promise<GeneratedGames> {
  const { out, threads = availableParallelism(), signal, onProgress, onWarning } = options;
  // Without a net the search's values are not discs, so only the end of the game is worth learning.
  const defaults = { positions: 0, seed: 1, randomPlies: 10, lookahead: options.net === undefined ? 100 : 70 };
  const { positions: target, seed, ...play } = pickSettings(generateSchemas, options, defaults);
  const player = playerOf(options);
  const { identity, teachers } = await identifyEngine(options);
  const settings = { ...play, solve: player.solve };
  const run = { evidence: 'measured' as const, ...identity, depth: player.depth, scoreUnit: 1, seed, settings };

  return withFolderLock(out, async () => {
    const data = await ResumableDataSet.open<object, typeof reversiColumns>(out, reversiKind, run, options);
    const { earlier, writer, committed: resumedFrom } = data;
    data.requireRoomFor(target);
    let games = earlier?.dataSet.index.games ?? 0;
    const commit = (): Promise<void> => {
      const counts = { positions: writer.positions, games };
      const claims = { game: 'reversi', ...counts, sources: [{ ...run, ...counts }], teachers };
      return data.commit({}, writer.positions === target, claims);
    };

    if (resumedFrom < target) {
      const work = (number: number, seat: Seat): ReturnType<Seat['selfPlay']> =>
        seat.selfPlay({ ...settings, seed }, number);
      const pool = { factories: [() => openSeat([player])], threads, signal, onWarning };
      for await (const game of runInOrder(countFrom(games), work, pool)) {
        await writer.append(sliceBlock(reversiColumns, game, 0, Math.min(game.rows, target - writer.positions)));
        games++;
        onProgress?.({ task: 'generating', done: writer.positions, total: target });
        if (writer.positions === target) break;
        if (data.isShardFull || writer.positions - data.committed >= MAX_SHARD_ROWS) await commit();
      }
    }
    if (!earlier?.complete || earlier.needsSigning) await commit();
    return { out, manifest: manifestPath(out), engine: identity.engine.name, positions: target, games, resumedFrom };
  });
}
