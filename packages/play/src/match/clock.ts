import { IgnError } from '@ign-train/base';
import type { SearchLimit } from '../player.js';

export interface TimeControl {
  baseMs: number;
  incrementMs: number;
  /** `baseMs` is added again after each this many moves. */
  moves?: number;
}

/** What a move may overrun its clock by, as the pipes and our own thread take some of the time. */
export const DEFAULT_TIME_MARGIN_MS = 100;

const TIME_CONTROL = /^(?:([1-9]\d{0,3})\/)?(?:(\d+):)?(\d*\.?\d+)(?:\+(\d*\.?\d+))?$/;

/** `[moves/][minutes:]seconds[+increment]`, as fastchess and cutechess take it. */
export function parseTimeControl(text: string): TimeControl {
  const [, moves, minutes = 0, seconds, increment = 0] = TIME_CONTROL.exec(text.replaceAll(' ', '')) ?? [];
  const baseMs = 1000 * (60 * Number(minutes) + Number(seconds));
  if (baseMs > 0) return { baseMs, incrementMs: 1000 * Number(increment), ...(moves && { moves: Number(moves) }) };
  throw new IgnError('BAD_SETTING', `"${text}" is not a time control in seconds, such as 10+0.1 or 40/10`);
}

/** Both sides' time in one game. Arrays are by side. A side without a control is told of the other's. */
export class GameClock {
  readonly #controls: TimeControl[];
  readonly #leftMs: number[];
  readonly #movesMade = [0, 0];

  constructor(
    controls: (TimeControl | undefined)[],
    private readonly white: number,
  ) {
    this.#controls = controls.map((own, side) => own ?? controls[1 - side] ?? { baseMs: 0, incrementMs: 0 });
    this.#leftMs = this.#controls.map(({ baseMs }) => baseMs);
  }

  leftMs(side: number): number {
    return this.#leftMs[side];
  }

  limitFor(side: number): Pick<SearchLimit, 'clock' | 'movesToGo'> {
    const { white } = this;
    const { moves } = this.#controls[side];
    const clock = {
      whiteMs: this.#leftMs[white],
      blackMs: this.#leftMs[1 - white],
      whiteIncrementMs: this.#controls[white].incrementMs,
      blackIncrementMs: this.#controls[1 - white].incrementMs,
    };
    return { clock, ...(moves && { movesToGo: moves - (this.#movesMade[side] % moves) }) };
  }

  charge(side: number, milliseconds: number): void {
    const { baseMs, incrementMs, moves = Infinity } = this.#controls[side];
    const isToppedUp = ++this.#movesMade[side] % moves === 0;
    this.#leftMs[side] = Math.max(1, this.#leftMs[side] - milliseconds) + incrementMs + (isToppedUp ? baseMs : 0);
  }
}
