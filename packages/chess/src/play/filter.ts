import { IgnError } from '@ign-train/base';
import { quote } from '@ign-train/base/internal';
import { keptRows, type Plies } from '@ign-train/core/internal';
import {
  type GameRecord,
  type RowMaker,
  splitMoves,
  type RepeatTable,
  type ScoreFault,
  type SkipCounts,
  type StoredScore,
  type Turns,
} from '@ign-train/play/internal';
import { Board } from '../board/board.js';
import { parseFen } from '../board/fen.js';
import { givesCheck, isTactical } from '../board/rules.js';
import { NO_MOVE, WHITE } from '../board/types.js';
import { makeUciMove, parseUciMove } from '../board/uci-move.js';
import {
  chessKind,
  KNOWN_WIN,
  loadRow,
  MATE_SCORE,
  NO_SCORE,
  PositionAppender,
  type ChessBlock,
} from '../data/columns.js';
import { packVisits, VISITED_MOVES, visitsKind, withVisits } from '../data/visits.js';
import type { FilterSettings } from './settings.js';

/** Some engines give a mate as a great number of centipawns. A run without `knownWin` kept all that lies below. */
const MATE_IN_CENTIPAWNS = 30_000;

/** A position that is left out counts under the first of these reasons that fits. */
export const noSkips = (): SkipCounts => ({ missing: 0, bound: 0, mate: 0, early: 0, noisy: 0, repeated: 0 });

/** Why a score is not an evaluation, if it is not. */
export function scoreFault(score: StoredScore, knownWin = MATE_IN_CENTIPAWNS): ScoreFault | undefined {
  if (score === null) return 'missing';
  if (typeof score === 'string') return score[0] === '#' ? 'mate' : 'bound';
  return Math.abs(score) >= knownWin ? 'mate' : undefined;
}

function mateScore(score: StoredScore): number | undefined {
  if (typeof score !== 'string' || !/^#-?\d+$/.test(score)) return undefined;
  const moves = Number(score.slice(1));
  return moves > 0 ? Math.max(KNOWN_WIN, MATE_SCORE - 2 * moves + 1) : Math.min(-KNOWN_WIN, -MATE_SCORE - 2 * moves);
}

function storedScoreOf(label: number): StoredScore {
  if (label === NO_SCORE) return null;
  if (Math.abs(label) < MATE_IN_CENTIPAWNS) return label;
  return `#${label > 0 ? (MATE_SCORE - label + 1) >> 1 : (-MATE_SCORE - label) >> 1}`;
}

/** What plies say of the record that they were made from. */
export function turnsOf({ rows, columns: { move, score, visits } }: Plies): Turns {
  const turns = { moves: [] as string[], scores: [] as StoredScore[], visits: visits && ([] as string[]) };
  for (let ply = 0; ply < rows; ply++) {
    turns.moves.push(makeUciMove(move[ply]));
    turns.scores.push(storedScoreOf(score[ply]));
    if (!visits) continue;
    const entries = visits.subarray(ply * VISITED_MOVES, (ply + 1) * VISITED_MOVES).filter(Boolean);
    turns.visits.push(Array.from(entries, (entry) => `${makeUciMove(entry >>> 16)}:${entry & 0xffff}`).join(' '));
  }
  return turns;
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
  rowsOf(record: GameRecord, maxRows?: number): ChessBlock {
    const { columns } = record.visits ? visitsKind() : chessKind();
    return keptRows(columns, this.pliesOf(record, maxRows)) as ChessBlock;
  }

  pliesOf(record: GameRecord, maxRows = Infinity): Plies {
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
    const moves = splitMoves(record.moves);
    const kept = new Uint8Array(moves.length);
    let rows = 0;
    for (const [turn, text] of moves.entries()) {
      const move = legal(text);
      const score = record.scores[turn];
      const mate = mateScore(score);
      if (rows < maxRows) {
        // A tree search's mates are kept, as its net has no other way to learn to give them.
        const reason =
          (mate && record.visits ? undefined : scoreFault(score, this.settings.knownWin)) ?? this.#positionFault(move);
        if (reason) this.skipped[reason]++;
        else rows += kept[turn] = 1;
      }
      const label = mate ?? (typeof score === 'number' ? score : NO_SCORE);
      out.add(board, move, label, board.side === WHITE ? forWhite : -forWhite, board.ply, record.game);
      if (record.visits) visits.push(packVisits(board, record.visits[turn], record.game));
      board.play(move);
    }
    const plies = record.visits ? withVisits(out.take(), visits) : out.take();
    return { rows: plies.rows, columns: { ...plies.columns, kept } };
  }

  #positionFault(move: number): string | undefined {
    const board = this.#board;
    const { minPly, quietOnly } = this.settings;
    if (board.ply < minPly) return 'early';
    if (quietOnly && (board.inCheck() || isTactical(board, move) || givesCheck(board, move))) return 'noisy';
    return this.seen?.add(board) === false ? 'repeated' : undefined;
  }
}
