import { IgnError } from '@ign-train/base';
import { quote } from '@ign-train/base/internal';
import type { GameRecord, RowMaker } from '@ign-train/play';
import {
  splitMoves,
  type RepeatTable,
  type ScoreFault,
  type SkipCounts,
  type StoredScore,
} from '@ign-train/play/internal';
import { Board } from '../board/board.js';
import { parseFen } from '../board/fen.js';
import { givesCheck, isTactical } from '../board/rules.js';
import { NO_MOVE, WHITE } from '../board/types.js';
import { parseUciMove } from '../board/uci-move.js';
import { KNOWN_WIN, loadRow, MATE_SCORE, PositionAppender, type ChessBlock } from '../data/columns.js';
import { packVisits, withVisits } from '../data/visits.js';
import type { FilterSettings } from './settings.js';

/** Some engines give a mate or a tablebase win as a great number of centipawns. */
const MATE_IN_CENTIPAWNS = 30_000;

/** A position that is left out counts under the first of these reasons that fits. */
export const noSkips = (): SkipCounts => ({ missing: 0, bound: 0, mate: 0, early: 0, noisy: 0, repeated: 0 });

/** Why a score is not an evaluation, if it is not. */
export function scoreFault(score: StoredScore): ScoreFault | undefined {
  if (score === null) return 'missing';
  if (typeof score === 'string') return score[0] === '#' ? 'mate' : 'bound';
  return Math.abs(score) >= MATE_IN_CENTIPAWNS ? 'mate' : undefined;
}

/** A tree search's mates are kept, as its net has no other way to learn to give them. */
function mateScore(score: StoredScore): number | undefined {
  const moves = Number(/^#(-?\d+)$/.exec(String(score))?.[1]);
  if (Number.isNaN(moves)) return undefined;
  return moves > 0 ? Math.max(KNOWN_WIN, MATE_SCORE - 2 * moves + 1) : Math.min(-KNOWN_WIN, -MATE_SCORE - 2 * moves);
}

/** Turns games into rows. What it keeps depends on the games before, so it must see them in order. */
export class PositionFilter implements RowMaker {
  readonly #board = new Board();
  readonly #out = new PositionAppender();

  constructor(
    private readonly settings: FilterSettings,
    readonly skipped = noSkips(),
    private readonly seen?: RepeatTable,
  ) {}

  /** Takes note of rows that were kept before a resume. */
  remember(block: ChessBlock): void {
    for (let row = 0; row < block.rows; row++) this.seen?.add(loadRow(block, row, this.#board));
  }

  /** A game's first `maxRows` positions that pass, with their visit counts if it has those. */
  rowsOf(record: GameRecord, maxRows = Infinity): ChessBlock {
    const out = this.#out;
    const visits: number[][] = [];
    out.rows = 0;
    const board = parseFen(record.fen, this.#board);
    const legal = (text: string): number => {
      const move = parseUciMove(board, text);
      if (move === NO_MOVE) throw new IgnError('BAD_RECORD', `game ${record.game} has the illegal move ${quote(text)}`);
      return move;
    };
    for (const text of splitMoves(record.opening)) board.play(legal(text));

    const forWhite = record.result === '1-0' ? 1 : record.result === '0-1' ? -1 : 0;
    for (const [turn, text] of splitMoves(record.moves).entries()) {
      if (out.rows >= maxRows) break;
      const move = legal(text);
      const mate = record.visits && mateScore(record.scores[turn]);
      const score = mate ?? record.scores[turn];
      const reason = (mate ? undefined : scoreFault(score)) ?? this.#positionFault(move);
      if (reason) this.skipped[reason]++;
      else out.add(board, move, Number(score), board.side === WHITE ? forWhite : -forWhite, board.ply, record.game);
      if (!reason && record.visits) visits.push(packVisits(board, record.visits[turn], record.game));
      board.play(move);
    }
    return record.visits ? withVisits(out.take(), visits) : out.take();
  }

  #positionFault(move: number): string | undefined {
    const board = this.#board;
    const { minPly, quietOnly } = this.settings;
    if (board.ply < minPly) return 'early';
    if (quietOnly && (board.inCheck() || isTactical(board, move) || givesCheck(board, move))) return 'noisy';
    return this.seen?.add(board) === false ? 'repeated' : undefined;
  }
}
