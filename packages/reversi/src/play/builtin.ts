import { ServiceThread } from '@ign-train/base/internal';
import type { GameRecord, Player, SearchLimit, SearchRequest, SearchResult } from '@ign-train/play';
import { playOut, type GamePlayer, type SelfPlayJob } from '@ign-train/play/internal';
import manifest from '../../package.json' with { type: 'json' };
import { WHITE, type Board } from '../board/board.js';
import type { Searcher } from '../search/searcher.js';
import { workerUrl } from '../worker-url.js';
import { Follower, reversiRules, SQUARE_NAMES } from './rules.js';

export const BUILTIN_NAME = `ign-train ${manifest.version}`;

/** An even share of the clock for each move that is still to be searched, with one to spare. */
function timeFor({ side, empties }: Board, { moveTimeMs, clock, solve = 0 }: SearchLimit): number | undefined {
  if (!clock) return moveTimeMs;
  const [leftMs, incrementMs] =
    side === WHITE ? [clock.whiteMs, clock.whiteIncrementMs] : [clock.blackMs, clock.blackIncrementMs];
  return Math.min(leftMs / 2, leftMs / (2 + Math.max(0, empties - solve) / 2) + 0.75 * incrementMs);
}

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
  search(request: SearchRequest): Promise<SearchResult>;
  playOut(job: SelfPlayJob): Promise<GameRecord | undefined>;
}

export function serviceOf(player: Player): PlayerService {
  return { search: (request) => player.search(request), playOut: (job) => playOut(reversiRules, player, job) };
}

/** The built-in search in a thread of its own, with the net at this path. */
export function threadPlayer(net?: string): GamePlayer {
  const thread = new ServiceThread<PlayerService>(workerUrl, net, 'a search thread');
  return {
    name: BUILTIN_NAME,
    keepsLimits: true,
    newGame: async () => {},
    search: (request) => thread.call('search', request),
    playOut: (job) => thread.call('playOut', job),
    close: () => thread.close(),
  };
}
