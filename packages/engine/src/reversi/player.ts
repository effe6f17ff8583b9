import { ServiceThread } from '@ign-train/base/internal';
import {
  type GameRecord,
  type Player,
  type SearchRequest,
  type SearchResult,
  playOut,
  type GamePlayer,
  type SelfPlayJob,
} from '@ign-train/play/internal';
import type { Searcher } from '@ign-train/reversi';
import { Follower, reversiRules, SQUARE_NAMES, timeFor } from '@ign-train/reversi/internal';
import { reversiWorkerUrl } from '../reversi-worker-url.js';

/** The version is the engine's own. Raise it whenever a search can give another move or score. */
export const BUILTIN_NAME = 'ign-train 0.1.0';

/** The built-in search on the calling thread. Its choices never depend on earlier ones. */
export class LocalPlayer implements Player {
  readonly name = BUILTIN_NAME;
  readonly keepsLimits = true;
  readonly #follower = new Follower();

  constructor(private readonly searcher: Searcher) {}

  async newGame(): Promise<void> {}

  async search(request: SearchRequest): Promise<SearchResult> {
    const board = this.#follower.follow(request);
    const { depth, solve = 0 } = request.limit;
    const { move, score } = this.searcher.search(board, { depth, solve, moveTime: timeFor(board, request.limit) });
    return { move: SQUARE_NAMES[move!], score: { unit: 'cp', value: score } };
  }

  async close(): Promise<void> {}
}

export interface PlayerService {
  newGame(): Promise<void>;
  search(request: SearchRequest): Promise<SearchResult>;
  playOut(job: SelfPlayJob): Promise<GameRecord | undefined>;
}

export function serviceOf(player: Player): PlayerService {
  return {
    newGame: () => player.newGame(),
    search: (request) => player.search(request),
    playOut: (job) => playOut(reversiRules, player, job),
  };
}

/** The built-in search in a thread of its own, with the net at this path. */
export function threadPlayer(net?: string, arch?: string): GamePlayer {
  const thread = new ServiceThread<PlayerService>(reversiWorkerUrl, { net, arch }, 'a search thread');
  return {
    name: BUILTIN_NAME,
    keepsLimits: true,
    // Loading the net is not to be paid for from the clock.
    prepare: () => thread.call('newGame'),
    newGame: async () => {},
    search: (request) => thread.call('search', request),
    playOut: (job) => thread.call('playOut', job),
    close: () => thread.close(),
  };
}
