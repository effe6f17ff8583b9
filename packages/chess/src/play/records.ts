import { type Records, type Score, storedScore } from '@ign-train/play/internal';
import { makeFen, parseFen } from '../board/fen.js';
import { hasLegalMove } from '../board/generate.js';
import { hasChess960Castling, isTactical } from '../board/rules.js';
import { NO_MOVE } from '../board/types.js';
import { parseUciMove } from '../board/uci-move.js';
import {
  chessKind,
  boardAt,
  KNOWN_WIN,
  MATE_SCORE,
  NO_SCORE,
  PositionAppender,
  TACTICAL,
  type ChessBlock,
} from '../data/columns.js';
import { openChessData } from '../data/in-place.js';
import { visitsKind } from '../data/visits.js';
import { chessWitness } from '../data/witness.js';
import { mateInMoves } from '../formats/sides.js';
import { centipawns } from '../formats/text.js';
import { chessCodec } from '../stored/codec.js';
import { noSkips, PositionFilter, scoreFault, turnsOf } from './filter.js';
import { neighboursOf } from './neighbours.js';
import { filterSchemas, type GenerateSettings } from './settings.js';

function label(score: Score | undefined): number {
  if (!score || score.bound) return NO_SCORE;
  const within = (limit: number): number => Math.max(-limit, Math.min(limit, score.value));
  return score.unit === 'mate' ? mateInMoves(within(500)) : within(MATE_SCORE);
}

export const chessRecords: Records<GenerateSettings> = {
  kind: (evaluation) => (evaluation === 'zero' ? visitsKind() : chessKind()),
  open: openChessData,
  filterNames: Object.keys(filterSchemas),
  laterFilters: { knownWin: KNOWN_WIN },
  noSkips,
  witness: () => chessWitness,
  scoredRow(fen, score) {
    const out = new PositionAppender(1);
    out.add(parseFen(fen), NO_MOVE, centipawns(score), undefined, undefined);
    return out.take();
  },
  rowMaker: (settings, skipped, seen) => new PositionFilter(settings, skipped, seen),
  codec: chessCodec,
  turnsOf,
  isScore: (score) =>
    typeof score === 'string' ? /^([<>]#?|#)-?\d+$/.test(score) : score === null || Number.isInteger(score),

  needsChess960(block: ChessBlock) {
    for (let row = 0; row < block.rows; row++) if (hasChess960Castling(boardAt(block, row))) return true;
    return false;
  },

  questionAt(block: ChessBlock, row, { chess960 }) {
    const board = boardAt(block, row);
    return hasLegalMove(board) ? makeFen(board, { shredder: chess960 }) : undefined;
  },

  staticQuestionAt(block: ChessBlock, row, { chess960 }) {
    const board = boardAt(block, row);
    return board.inCheck() ? undefined : makeFen(board, { shredder: chess960 });
  },

  neighboursOf,

  relabel(block: ChessBlock, row, answer) {
    const { columns } = block;
    columns.move[row] = NO_MOVE;
    columns.flags[row] &= ~TACTICAL;
    if (answer.move !== undefined) {
      const board = boardAt(block, row);
      columns.move[row] = parseUciMove(board, answer.move);
      if (isTactical(board, columns.move[row])) columns.flags[row] |= TACTICAL;
    }
    columns.score[row] = label(answer.score);
    return scoreFault(storedScore(answer.score), KNOWN_WIN);
  },
};
