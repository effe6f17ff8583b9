import type { Player, PlayerFactory, SearchRequest, SearchResult } from '@ign-train/chess';
import type { NnueNet } from '@ign-train/nnue';
import { ENGINE_NAME } from './identity.js';
import { toMessage } from './net-message.js';
import { SearchThread } from './search-thread.js';

export interface BuiltinOptions {
  /** Without one, the engine uses its handcrafted evaluation. */
  net?: NnueNet;
  /** The size of the transposition table. Results at a fixed depth depend on it. */
  hashMb?: number;
}

class BuiltinPlayer implements Player {
  readonly name = ENGINE_NAME;
  readonly keepsLimits = true;

  constructor(
    private readonly thread: SearchThread,
    private readonly chess960: boolean,
    private readonly keepsKillers: boolean,
  ) {}

  newGame(): Promise<void> {
    return this.thread.call('newGame', { keepsKillers: this.keepsKillers });
  }

  async search({ fen, moves, limit }: SearchRequest): Promise<SearchResult> {
    const { line, score, depth, nodes } = await this.thread.call('search', {
      fen,
      moves,
      limit,
      chess960: this.chess960,
    });
    return { move: line[0], score, depth, nodes };
  }

  close(): Promise<void> {
    return this.thread.close();
  }
}

function players({ net, hashMb }: BuiltinOptions, keepsKillers: boolean): PlayerFactory {
  return async ({ chess960 }) => {
    const thread = new SearchThread();
    try {
      if (hashMb !== undefined) await thread.call('setHash', hashMb);
      if (net) await thread.call('setNet', toMessage(net));
      return new BuiltinPlayer(thread, chess960, keepsKillers);
    } catch (error) {
      await thread.close();
      throw error;
    }
  };
}

/** Starts built-in engines, each in a worker thread of its own. */
export const builtinPlayers = (options: BuiltinOptions = {}): PlayerFactory => players(options, false);

/** The engine of the first release, whose killer moves outlived a game. Only the audit of its data needs it. */
export const unforgettingPlayers = (options: BuiltinOptions): PlayerFactory => players(options, true);
