import { IgnError } from '@ign-train/base';
import type { Random } from '@ign-train/core';
import { chess960Fen, makeFen, parseFen, START_FEN } from '../board/fen.js';
import { listMoves } from '../board/generate.js';
import { hasChess960Castling } from '../board/rules.js';
import { makeUciMove, parseUciMove } from '../board/uci-move.js';
import { centipawns, type Game, type Opening } from './game.js';

/** `dfrc` is double Chess960, in which the two sides' back ranks are drawn apart. */
export type Variant = 'standard' | 'chess960' | 'dfrc';

export interface OpeningSettings {
  variant: Variant;
  bookPlies: number;
  randomPlies: number;
  /** An opening whose first score is further than this from level is dropped. 0 keeps all. */
  maxOpeningScore: number;
}

const MAX_ATTEMPTS = 200;

function startingFen(variant: Variant, random: Random): string {
  if (variant === 'standard') return START_FEN;
  const white = random.below(960);
  return chess960Fen(white, variant === 'dfrc' ? random.below(960) : white);
}

/** A book's line, or else the variant's start, followed by random moves. It may end in a finished game. */
export function drawOpening(
  { variant, bookPlies, randomPlies }: OpeningSettings,
  random: Random,
  line?: Opening,
): Opening {
  const chess960 = variant !== 'standard';
  const board = parseFen(line?.fen ?? startingFen(variant, random));
  const opening: Opening = { fen: makeFen(board, { shredder: chess960 }), moves: [] };
  if (!chess960 && hasChess960Castling(board)) {
    throw new IgnError('BAD_BOOK', `the book has the Chess960 position ${opening.fen}; set the variant to chess960`);
  }
  const play = (move: number): void => {
    opening.moves.push(makeUciMove(move, chess960));
    board.play(move);
  };
  for (const move of line?.moves.slice(0, bookPlies) ?? []) play(parseUciMove(board, move));
  for (let ply = 0; ply < randomPlies; ply++) {
    // Sorted, so that a seed keeps its games when the move generator changes its order.
    const moves = listMoves(board).sort((a, b) => a - b);
    if (moves.length > 0) play(moves[random.below(moves.length)]);
  }
  return opening;
}

/** Whether a game is not worth playing, judged by its first turn. */
export function isLopsided({ turns: [first] }: Game, { maxOpeningScore }: OpeningSettings): boolean {
  return !first || (maxOpeningScore > 0 && !!first.score && Math.abs(centipawns(first.score)) > maxOpeningScore);
}

/** Fails once it is plain that no opening will do. */
export function requireAttemptsLeft(attempt: number, { maxOpeningScore }: OpeningSettings): void {
  if (attempt < MAX_ATTEMPTS) return;
  const lopsided = maxOpeningScore > 0 ? `, or scored beyond ±${maxOpeningScore}` : '';
  const advice = 'use another book, fewer random plies or a higher limit on the opening score';
  throw new IgnError('NO_OPENING', `${MAX_ATTEMPTS} openings in a row were already over${lopsided}; ${advice}`);
}
