import type { TaskOptions } from '@ign-train/base/internal';
import { Random } from '@ign-train/core/internal';
import type { GameSettings, Opening, Openings } from '@ign-train/play/internal';
import { readReversiBook } from '../data/book.js';
import { positionOf, reversiRules, SQUARE_NAMES } from './rules.js';

type OpeningSettings = GameSettings & { bookPlies?: number };

const START: Opening = { fen: reversiRules.start, moves: [] };

export async function readBook(path: string, task?: TaskOptions): Promise<Openings> {
  const { digest, size, line } = await readReversiBook(path, task);
  return {
    digest,
    size,
    line(number) {
      const { start, moves } = line(number);
      return { fen: start.toString(), moves: moves.map((move) => SQUARE_NAMES[move]) };
    },
  };
}

/** Random moves that follow an opening, and whether the game goes on after them. */
export function randomMoves(plies: number, random: Random, after = START): { moves: string[]; isOver: boolean } {
  const position = positionOf(after.fen);
  for (const move of after.moves) position.play(move);
  const moves: string[] = [];
  while (moves.length < plies && !position.outcome()) {
    const legal = position.board.moves();
    moves.push(position.play(SQUARE_NAMES[legal[random.below(legal.length)]])!);
  }
  return { moves, isOver: !!position.outcome() };
}

const cut = ({ fen, moves }: Opening, { bookPlies }: OpeningSettings): Opening => ({
  fen,
  moves: moves.slice(0, bookPlies),
});

/** The player is asked about the random positions too, as a net must learn the first plies from somewhere. */
export function selfPlayOpening(settings: OpeningSettings, game: number, attempt: number, book?: Openings): Opening {
  const random = book ? new Random(settings.seed, game, attempt) : new Random(settings.seed, game);
  const opening = book ? cut(book.line(random.below(book.size)), settings) : START;
  return { ...opening, forced: randomMoves(settings.randomPlies, random, opening).moves };
}

/** A book's lines come in an order that the seed shuffles. */
export function matchOpenings(
  settings: OpeningSettings,
  book?: Openings,
): (pair: number) => (attempt: number) => Opening {
  const { seed, randomPlies } = settings;
  const lines = book && new Random(seed).shuffle(Uint32Array.from({ length: book.size }, (_, line) => line));
  return (pair) => {
    // The 1 keeps these apart from self-play's openings.
    const random = new Random(seed, pair, 1);
    return (attempt) => {
      const line = book
        ? cut(book.line(attempt ? random.below(book.size) : lines![pair % book.size]), settings)
        : START;
      for (;;) {
        const { moves, isOver } = randomMoves(randomPlies, random, line);
        if (book || !isOver) return { fen: line.fen, moves: [...line.moves, ...moves] };
      }
    };
  };
}
