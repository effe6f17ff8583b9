import type { PlayerFactory, SearchRequest, SearchResult } from '@ign-train/chess/internal';
import type { NnueNet } from '@ign-train/nnue/internal';
import type { GamePlayer, GameRecord, SelfPlayJob } from '@ign-train/play/internal';
import { ENGINE_NAME } from './identity.js';
import { toMessage } from './net-message.js';
import { resultOf } from './search-order.js';
import { SearchThread } from './search-thread.js';

export interface BuiltinOptions {
  /** Without one, the engine uses its handcrafted evaluation. */
  net?: NnueNet;
  /** The size of the transposition table. Results at a fixed depth depend on it. */
  hashMb?: number;
}

class BuiltinPlayer implements GamePlayer {
  readonly name = ENGINE_NAME;
  readonly keepsLimits = true;

  constructor(
    private readonly thread: SearchThread,
    private readonly chess960: boolean,
  ) {}

  newGame(): Promise<void> {
    return this.thread.call('newGame', {});
  }

  async search({ fen, moves, limit }: SearchRequest): Promise<SearchResult> {
    return resultOf(await this.thread.call('search', { fen, moves, limit, chess960: this.chess960 }));
  }

  playOut(job: SelfPlayJob): Promise<GameRecord | undefined> {
    return this.thread.call('playOut', job);
  }

  evaluate(positions: readonly string[]): Promise<number[]> {
    return this.thread.call('evaluateAll', positions);
  }

  close(): Promise<void> {
    return this.thread.close();
  }
}

/** Starts built-in engines, each in a worker thread of its own. */
export function builtinPlayers({ net, hashMb }: BuiltinOptions = {}): PlayerFactory {
  return async ({ chess960 }) => {
    const thread = new SearchThread();
    try {
      if (hashMb !== undefined) await thread.call('setHash', hashMb);
      if (net) await thread.call('setNet', toMessage(net));
      return new BuiltinPlayer(thread, chess960);
    } catch (error) {
      await thread.close();
      throw error;
    }
  };
}
