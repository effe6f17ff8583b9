import { IgnError } from '@ign-train/base';
import { type ErrorCode } from '@ign-train/base/internal';
import type { Player, PlayerFactory, SearchLimit, Variant } from '../player.js';
import type { TimeControl } from './clock.js';

export interface Contestant {
  /** Its name in the saved games. */
  name: string;
  player: PlayerFactory;
  limit: Omit<SearchLimit, 'clock'> & { timeControl?: TimeControl };
  /** It cannot judge an opening. */
  givesNoScores?: boolean;
}

/** What an engine did to lose a game off the board. */
export interface Fault {
  /** 0 for the match's first side. */
  by: number;
  code: ErrorCode;
  message: string;
}

/** How a game ends for each fault that forfeits it. Any other error, such as a net that did not load, ends the match. */
export const FORFEIT_ENDS: Partial<Record<ErrorCode, string>> = {
  ENGINE_CRASHED: 'crash',
  ENGINE_TIMEOUT: 'stall',
  ENGINE_FLOOD: 'stall',
  ENGINE_ILLEGAL_MOVE: 'illegal move',
};

/** A contestant's player in one thread. It starts on first use, and again after a fault. */
export class Entrant {
  #player?: Promise<Player>;
  #isClosed = false;

  constructor(
    readonly contestant: Contestant,
    private readonly number: number,
    private readonly variant: Variant,
  ) {}

  /** Gives the fault if the player breaks in `work`. A player that does not start is an error. */
  async attempt(work: (player: Player) => Promise<unknown>): Promise<Fault | undefined> {
    this.#requireOpen();
    const player = await (this.#player ??= this.#start());
    try {
      await work(player);
      return undefined;
    } catch (error) {
      this.#requireOpen();
      if (!(error instanceof IgnError && error.kind === 'failure' && FORFEIT_ENDS[error.code])) throw error;
      await player.close();
      this.#player = undefined;
      return { by: this.number, code: error.code, message: error.message };
    }
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await (await this.#player?.catch(() => undefined))?.close();
  }

  async #start(): Promise<Player> {
    const { player: start, limit } = this.contestant;
    const player = await start(this.variant);
    try {
      await player.prepare?.(limit);
      return player;
    } catch (error) {
      await player.close();
      throw error;
    }
  }

  #requireOpen(): void {
    if (!this.#isClosed) return;
    throw new IgnError('ENGINE_CLOSED', `${this.contestant.name}: the engine was closed`, { kind: 'failure' });
  }
}
