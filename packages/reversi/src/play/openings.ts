import { Random } from '@ign-train/core';
import type { GameSettings, Opening } from '@ign-train/play';
import { positionOf, reversiRules, SQUARE_NAMES } from './rules.js';

const { start } = reversiRules;

/** Random moves from the start, and whether the game goes on after them. */
export function randomMoves(plies: number, random: Random): { moves: string[]; isOver: boolean } {
  const position = positionOf(start);
  const moves: string[] = [];
  while (moves.length < plies && !position.outcome()) {
    const legal = position.board.moves();
    moves.push(position.play(SQUARE_NAMES[legal[random.below(legal.length)]])!);
  }
  return { moves, isOver: !!position.outcome() };
}

/** The player is asked about the random positions too, as a net must learn the first plies from somewhere. */
export function selfPlayOpening({ seed, randomPlies }: GameSettings, game: number): Opening {
  return { fen: start, moves: [], forced: randomMoves(randomPlies, new Random(seed, game)).moves };
}

export function matchOpenings({ seed, randomPlies }: GameSettings): (pair: number) => () => Opening {
  return (pair) => {
    // The 1 keeps these apart from self-play's openings.
    const random = new Random(seed, pair, 1);
    return () => {
      for (;;) {
        const { moves, isOver } = randomMoves(randomPlies, random);
        if (!isOver) return { fen: start, moves };
      }
    };
  };
}
