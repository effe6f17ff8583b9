import { Random } from '@ign-train/core';
import { Board } from '../board/board.js';
import type { Player } from './player.js';

export interface OpeningSettings {
  seed: number;
  randomPlies: number;
  /** In discs; 0 keeps every opening. */
  maxOpeningScore: number;
}

export interface PlayedPair {
  opening: string;
  /** The first player's final disc difference in each game. */
  margins: number[];
}

const JUDGED_OPENINGS = 40;

function randomOpening(plies: number, random: Random): Board {
  let board: Board | undefined = Board.start;
  while (board.ply < plies) {
    const moves: number[] = board.moves();
    board = board.play(moves[random.below(moves.length)])!.nextTurn() ?? Board.start;
  }
  return board;
}

/** The first random opening that `judge` finds level enough, or else the most level that it was shown. */
async function chooseOpening(judge: Player, settings: OpeningSettings, number: number): Promise<Board> {
  // The 1 keeps these apart from self-play's openings.
  const random = new Random(settings.seed, number, 1);
  let best = { board: Board.start, size: Infinity };
  for (let attempt = 0; attempt < JUDGED_OPENINGS && best.size > settings.maxOpeningScore; attempt++) {
    const board = randomOpening(settings.randomPlies, random);
    const size = settings.maxOpeningScore && Math.abs((await judge.choose(board)).score);
    if (size < best.size) best = { board, size };
  }
  return best.board;
}

/** Plays opening `number` from both sides. */
export async function playPair(players: Player[], settings: OpeningSettings, number: number): Promise<PlayedPair> {
  // The players take turns to judge, so that neither gets the openings that it understands.
  const opening = await chooseOpening(players[number % 2], settings, number);
  const margins = [];
  for (const firstSide of [0, 1]) {
    let board = opening;
    for (let turn = board.nextTurn(); turn; turn = board.nextTurn()) {
      board = turn.play((await players[turn.side ^ firstSide].choose(turn)).move!)!;
    }
    margins.push(board.finalScore(firstSide));
  }
  return { opening: opening.toString(), margins };
}
