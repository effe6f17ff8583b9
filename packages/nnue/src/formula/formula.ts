// What an engine makes of its net's value before it searches, and before it prints.
import { NO_PIECE, pieceType, type Board } from '@ign-train/chess/portable';
import { refuse } from '../description/limits.js';
import type { EngineFormula } from '../description/types.js';
import { parseExpression, type Expression } from './expression.js';

const PHASE_NAMES = ['pawns', 'knights', 'bishops', 'rooks', 'queens', 'material', 'clock'] as const;

/** Both sides' pieces, their worth at 1, 3, 3, 5 and 9, and the half-move clock. */
export type Phase = Record<(typeof PHASE_NAMES)[number], number>;

/** `counts` are by type, from the pawns to the queens. */
export function phaseOf([pawns, knights, bishops, rooks, queens]: readonly number[], clock: number): Phase {
  const material = pawns + 3 * (knights + bishops) + 5 * rooks + 9 * queens;
  return { pawns, knights, bishops, rooks, queens, material, clock };
}

export function phaseOfBoard({ squares, halfmove }: Board): Phase {
  const counts = [0, 0, 0, 0, 0, 0];
  for (const piece of squares.subarray(0, 64)) if (piece !== NO_PIECE) counts[pieceType(piece)]++;
  return phaseOf(counts, halfmove);
}

export const MIDDLE_GAME = phaseOf([10, 2, 2, 2, 2], 0);
const EXTREMES = [0, 50].flatMap((clock) => [phaseOf([16, 4, 4, 4, 2], clock), phaseOf([1, 0, 0, 0, 0], clock)]);

/** A sample holds its factor in 16 bits. */
export const FACTOR_ONE = 8192;
export const MAX_FACTOR = 0xffff / FACTOR_ONE;
const MIN_FACTOR = 0.02;

export class Formula {
  readonly blend: EngineFormula['blend'];
  /** What the engine adds to every score, as it prints it. */
  readonly offset: number;
  readonly #score: Expression<keyof Phase | 'value'>;
  readonly #pawn: Expression<keyof Phase>;
  readonly #tempo: number;

  constructor({ blend, score = 'value', tempo = 0, pawn = 100 }: EngineFormula) {
    this.blend = blend;
    this.#score = parseExpression('engine.score', score, ['value', ...PHASE_NAMES]);
    this.#pawn = parseExpression('engine.pawn', String(pawn), PHASE_NAMES);
    this.#tempo = tempo;
    this.offset = this.printed(tempo, MIDDLE_GAME);
    for (const phase of EXTREMES) this.#check(phase);
  }

  /** Printed centipawns for each unit of the net's value. */
  factor(phase: Phase): number {
    // Spreading the phase would cost more than the formula.
    const { pawns, knights, bishops, rooks, queens, material, clock } = phase;
    return this.printed(this.#score({ pawns, knights, bishops, rooks, queens, material, clock, value: 1 }), phase);
  }

  /** The static score, rounded as the engine rounds it. */
  score(value: number, phase: Phase): number {
    return Math.trunc(this.#score({ ...phase, value }, true)) + this.#tempo;
  }

  /** A score in centipawns, not rounded. */
  printed(score: number, phase: Phase): number {
    return (score * 100) / this.#pawn(phase);
  }

  #check(phase: Phase): void {
    const [one, ...others] = [1, -300, 5000].map((value) => this.#score({ ...phase, value }) / value);
    const factor = this.factor(phase);
    if (Number.isFinite(one) && others.some((other) => Math.abs(other - one) > 1e-9))
      refuse('engine.score', 'must be "value" times a factor; give a constant as "tempo", and leave out a clamp');
    if (!(factor >= MIN_FACTOR && factor <= MAX_FACTOR)) {
      const place = `at a material of ${phase.material} and a clock of ${phase.clock}`;
      refuse(
        'engine',
        `prints ${Number(factor.toPrecision(3))} times the value ${place}; ${MIN_FACTOR} to 8 is allowed`,
      );
    }
  }
}
