// A search evaluates mostly positions that no game reaches, after bad moves and half-finished exchanges. Neighbours
// show a net such positions, each beside one from a game.
import type { Random } from '@ign-train/core/internal';
import type { Neighbourhood, NeighbourSettings } from '@ign-train/play/internal';
import { Board } from '../board/board.js';
import { legalMoves, MAX_MOVES, tacticalMoves } from '../board/generate.js';
import { NO_MOVE } from '../board/types.js';
import {
  IN_CHECK,
  KNOWN_WIN,
  loadRow,
  NO_PLY,
  NO_RESULT,
  NO_SCORE,
  PositionAppender,
  TACTICAL,
  type ChessBlock,
} from '../data/columns.js';

/** Among all moves few are captures, and among those that a search tries most are. */
const CAPTURE_CHANCE = 0.25;

const moves = new Uint16Array(MAX_MOVES);

/** Plays up to `plies` random moves, and one more out of a check. Gives how many it played. */
function wander(board: Board, plies: number, random: Random): number {
  let played = 0;
  for (; played < plies + Number(played <= plies && board.inCheck()); played++) {
    const count = (random.float() < CAPTURE_CHANCE && tacticalMoves(board, moves)) || legalMoves(board, moves);
    if (count === 0) break;
    board.play(moves[random.below(count)]);
  }
  return played;
}

const isEvaluation = (score: number): boolean => Math.abs(score) < KNOWN_WIN;

export function neighboursOf(parents: ChessBlock, { count, plies }: NeighbourSettings, random: Random): Neighbourhood {
  const { flags, result, ply, game } = parents.columns;
  const oldScores = parents.columns.score.slice();
  const all = Array.from({ length: parents.rows }, (_, row) => row);
  // Elsewhere the old score tells of a capture that is about to happen, which the neighbours do not share.
  const isQuiet = all.map((row) => !(flags[row] & (IN_CHECK | TACTICAL)) && isEvaluation(oldScores[row]));
  const starts = isQuiet.includes(true) ? all.filter((row) => isQuiet[row]) : all;
  const total = count * parents.rows;
  const origins = new Int32Array(total);
  const signs = new Int8Array(total);
  const board = new Board();
  const appender = new PositionAppender(total);
  for (let at = 0; at < total; at++) {
    const row = (origins[at] = starts[Math.floor((at * starts.length) / total)]);
    loadRow(parents, row, board);
    const played = wander(board, 1 + random.below(plies), random);
    signs[at] = played % 2 ? -1 : 1;
    const outcome = flags[row] & NO_RESULT ? undefined : signs[at] * result[row];
    appender.add(board, NO_MOVE, NO_SCORE, outcome, flags[row] & NO_PLY ? undefined : ply[row] + played, game[row]);
  }
  const block = appender.take();

  function carryOver(relabelled: ChessBlock, share: number, scale: number): void {
    const { score } = block.columns;
    const newScores = relabelled.columns.score;
    for (const [at, row] of origins.entries()) {
      if (!isQuiet[row] || !isEvaluation(newScores[row]) || !isEvaluation(score[at])) continue;
      const carried = score[at] + Math.round(signs[at] * share * (oldScores[row] * scale - newScores[row]));
      score[at] = Math.max(1 - KNOWN_WIN, Math.min(KNOWN_WIN - 1, carried));
    }
  }
  return { block, carryOver };
}
