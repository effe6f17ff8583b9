import { IgnError } from '@ign-train/base';
import type { Player } from '@ign-train/chess';
import type { PlayerFactory, SearchRequest, SearchResult } from '@ign-train/chess/internal';
import type { ZeroNet } from '@ign-train/zero';
import { type TreeSettings, loadOnnxRuntime, treeSettings } from '@ign-train/zero/internal';
import { TREE_ENGINE_NAME } from './identity.js';
import { SearchThread } from './search-thread.js';

/** A thread, and the seats that are taken in it. */
interface Table {
  thread: SearchThread;
  ready: Promise<void>;
  seats: Set<number>;
}

class TreePlayer implements Player {
  readonly name = TREE_ENGINE_NAME;
  readonly keepsLimits = true;
  private isClosed = false;
  private abandon?: (error: Error) => void;

  constructor(
    private readonly table: Table,
    private readonly seat: number,
    private readonly chess960: boolean,
  ) {}

  newGame(names?: number[]): Promise<void> {
    return this.unlessClosed(() => this.table.thread.call('newGame', { seat: this.seat, names }));
  }

  async search({ fen, moves, limit }: SearchRequest): Promise<SearchResult> {
    const order = { fen, moves, limit, chess960: this.chess960, seat: this.seat };
    const { line, score, depth, nodes, visits, resigns } = await this.unlessClosed(() =>
      this.table.thread.call('search', order),
    );
    return { move: line[0], score, depth, nodes, visits, resigns };
  }

  evaluate(positions: readonly string[]): Promise<number[]> {
    return this.unlessClosed(() => this.table.thread.call('evaluateAll', positions));
  }

  async close(): Promise<void> {
    this.isClosed = true;
    this.abandon?.(closed());
    this.table.seats.delete(this.seat);
    if (this.table.seats.size === 0) await this.table.thread.close();
  }

  /** The thread may go on for its other seats, so a call of this one is given up here. */
  private unlessClosed<Result>(call: () => Promise<Result>): Promise<Result> {
    if (this.isClosed) return Promise.reject(closed());
    return new Promise((resolve, reject) => {
      this.abandon = reject;
      call().then(resolve, reject);
    });
  }
}

const closed = (): IgnError => new IgnError('ENGINE_CLOSED', 'the built-in engine was closed', { kind: 'failure' });

/** Starts players that search a tree with a zero net. In self-play, `Games` of them share a thread and its batches. */
export function treePlayers({ file }: ZeroNet, given: Partial<TreeSettings> = {}): PlayerFactory {
  const settings = treeSettings(given);
  loadOnnxRuntime();
  let shared: Table | undefined;
  let nextSeat = 0;

  function openTable(): Table {
    const thread = new SearchThread();
    return { thread, ready: thread.call('setNet', { file, settings }), seats: new Set() };
  }
  const start: PlayerFactory = async ({ chess960, sharesThread }) => {
    const hasRoom = shared?.thread.isOpen && shared.seats.size < settings.Games;
    const table = !sharesThread ? openTable() : hasRoom ? shared! : (shared = openTable());
    const player = new TreePlayer(table, nextSeat, chess960);
    table.seats.add(nextSeat++);
    await table.ready.catch(async (error) => {
      await player.close();
      throw error;
    });
    return player;
  };
  return Object.assign(start, { gamesPerThread: settings.Games });
}
