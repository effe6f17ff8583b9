import { IgnError } from '@ign-train/base';
import { Random } from '@ign-train/core/internal';
import type { Opening, Openings } from '@ign-train/play/internal';
import { chess960Fen, makeFen, parseFen, START_FEN } from '../board/fen.js';
import { listMoves } from '../board/generate.js';
import { hasChess960Castling } from '../board/rules.js';
import { makeUciMove, parseUciMove } from '../board/uci-move.js';

/** `dfrc` is double Chess960, in which the two sides' back ranks are drawn apart. */
export type Variant = 'standard' | 'chess960' | 'dfrc';

export interface OpeningSettings {
  seed: number;
  variant: Variant;
  bookPlies: number;
  randomPlies: number;
  /** An opening whose first score is further than this from level is dropped. 0 keeps all. */
  maxOpeningScore: number;
}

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

export function selfPlayOpening(settings: OpeningSettings, game: number, attempt: number, book?: Openings): Opening {
  const random = new Random(settings.seed, game, attempt);
  // An engine's openings are made for this run, so each is played once before any is repeated.
  const isInTurn = book?.genfens && attempt === 0;
  return drawOpening(settings, random, book?.line(isInTurn ? game % book.size : random.below(book.size)));
}

/** A book's lines come in an order that the seed shuffles. */
export function matchOpenings(
  settings: OpeningSettings,
  book?: Openings,
): (pair: number) => (attempt: number) => Opening {
  const lines = book && new Random(settings.seed).shuffle(Uint32Array.from({ length: book.size }, (_, line) => line));
  return (pair) => (attempt) => {
    const random = new Random(settings.seed, pair, attempt, 1); // The 1 keeps these apart from self-play's openings.
    return drawOpening(settings, random, book?.line(attempt ? random.below(book.size) : lines![pair % book.size]));
  };
}
