import { IgnError } from '@ign-train/base';
import type { Player, Score, SearchLimit, SearchResult } from './player.js';
import { drawBy, lossOf, variantOf } from './rules.js';
import type { GameSettings, Opening, Outcome, Position, Rules } from './rules.js';

export interface Turn extends SearchResult {
  move: string;
  milliseconds: number;
}

const MAX_ATTEMPTS = 200;

/** A mate counts as more than any other score. */
export function worthOf({ unit, value }: Score): number {
  return unit === 'cp' ? value : value > 0 ? Infinity : -Infinity;
}

export const quoteMove = (move: string): string => JSON.stringify(move.slice(0, 20));

/** Plays the move that a player chose, which must be legal, and gives its usual name. */
export function playChosen(position: Position, move: string, player: Player): string {
  const name = position.play(move);
  if (name !== undefined) return name;
  const message = `${player.name} played the illegal move ${quoteMove(move)} in ${position}`;
  throw new IgnError('ENGINE_ILLEGAL_MOVE', message, { kind: 'failure' });
}

/** Fails once it is plain that no opening will do. */
export function requireAttemptsLeft(attempt: number, { maxOpeningScore }: GameSettings): void {
  if (attempt < MAX_ATTEMPTS) return;
  const lopsided = maxOpeningScore ? `, or scored beyond ±${maxOpeningScore}` : '';
  const advice = 'use another book, fewer random plies or a higher limit on the opening score';
  throw new IgnError('NO_OPENING', `${MAX_ATTEMPTS} openings in a row were already over${lopsided}; ${advice}`);
}

/** One game in progress, in self-play or in a match. We are the arbiter: a player only gives moves and scores. */
export class Playout {
  readonly position: Position;
  readonly turns: Turn[] = [];
  outcome?: Outcome;
  readonly #moves: string[];
  /** Plies in a row with a winning score: positive for side 0, negative for side 1. */
  #winStreak = 0;
  #drawStreak = 0;

  constructor(
    rules: Rules,
    readonly opening: Opening,
    private readonly settings: GameSettings,
  ) {
    this.position = rules.position(opening.fen, variantOf(settings));
    for (const move of opening.moves) this.position.play(move);
    this.#moves = [...opening.moves];
    this.outcome = this.position.outcome();
  }

  /** Has `player` make the next move. It loses if that takes more than `allowedMs`. */
  async playTurn(player: Player, limit: SearchLimit, allowedMs = Infinity): Promise<void> {
    const { position, opening, turns } = this;
    const { side, ply } = position;
    const start = performance.now();
    const answer = await player.search({ fen: opening.fen, moves: this.#moves, limit });
    const milliseconds = performance.now() - start;
    if (answer.move === undefined || milliseconds > allowedMs) {
      this.outcome = milliseconds > allowedMs ? lossOf(side, 'time forfeit') : drawBy('claimed draw');
      return;
    }
    const move = playChosen(position, opening.forced?.[turns.length] ?? answer.move, player);
    const { score, depth, nodes, visits, resigns } = answer;
    turns.push({ move, score, depth, nodes, visits, milliseconds });
    this.#moves.push(move);
    // A forced move may come without a score, and then neither lengthens nor breaks a streak.
    if (score) this.#noteScore(worthOf(score) * (side === 0 ? 1 : -1), ply);
    this.outcome = position.outcome() ?? (resigns ? lossOf(side, 'resignation') : this.#adjudicate());
  }

  #noteScore(forFirstSide: number, ply: number): void {
    const { winScore = Infinity, drawScore = 0, drawAfter = 0 } = this.settings;
    const leader = Math.abs(forFirstSide) >= winScore ? Math.sign(forFirstSide) : 0;
    this.#winStreak = leader === Math.sign(this.#winStreak) ? this.#winStreak + leader : leader;
    this.#drawStreak = Math.abs(forFirstSide) <= drawScore && ply >= drawAfter ? this.#drawStreak + 1 : 0;
  }

  #adjudicate(): Outcome | undefined {
    const { winPlies, drawPlies, maxPlies } = this.settings;
    if (winPlies && Math.abs(this.#winStreak) >= winPlies)
      return lossOf(Number(this.#winStreak > 0), 'adjudicated win');
    if (drawPlies && this.#drawStreak >= drawPlies) return drawBy('adjudicated draw');
    return maxPlies && this.turns.length >= maxPlies ? drawBy('ply limit') : undefined;
  }
}
