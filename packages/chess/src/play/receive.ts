// Checks a game that another machine played, as far as that can be done without an engine.
import { isDeepStrictEqual } from 'node:util';
import { IgnError } from '@ign-train/base';
import { Board } from '../board/board.js';
import { parseFen, quote } from '../board/fen.js';
import { NO_MOVE, WHITE } from '../board/types.js';
import { parseUciMove } from '../board/uci-move.js';
import { packVisits } from '../data/visits.js';
import type { Book } from './book.js';
import { outcomeByRule } from './game.js';
import { failedRecord, parseRecord, splitMoves, type GameRecord, type StoredScore } from './game-record.js';
import { openingOf } from './self-play.js';
import type { SelfPlaySettings } from './settings.js';

const board = new Board();

function isScore(score: StoredScore): boolean {
  return typeof score === 'string' ? /^([<>]#?|#)-?\d+$/.test(score) : score === null || Number.isInteger(score);
}

/** Whether the game may end so in the position on the board. */
function isFairEnd({ result, end }: GameRecord): boolean {
  const outcome = outcomeByRule(board);
  if (outcome) return result === outcome.result && end === outcome.end;
  if (end === 'resignation') return result === (board.side === WHITE ? '1-0' : '0-1');
  if (end === 'adjudicated win') return result === '1-0' || result === '0-1';
  return result === '1/2-1/2' && ['adjudicated draw', 'ply limit', 'claimed draw'].includes(end);
}

function faultIn(record: GameRecord, settings: SelfPlaySettings, book?: Book): string | undefined {
  if (isDeepStrictEqual(record, failedRecord(record.game))) return undefined;
  const opening = record.attempt >= 0 && openingOf(settings, record.game, record.attempt, book);
  if (!opening || record.fen !== opening.fen || record.opening !== opening.moves.join(' ')) {
    return 'has an opening that does not follow from the seed';
  }
  if (record.scores.length > settings.maxPlies) return 'is longer than the ply limit';
  if (!record.scores.every(isScore)) return 'has a malformed score';
  parseFen(record.fen, board);
  for (const [ply, text] of opening.moves.concat(splitMoves(record.moves)).entries()) {
    const visits = record.visits?.[ply - opening.moves.length];
    if (visits !== undefined) packVisits(board, visits, record.game);
    const move = parseUciMove(board, text);
    if (move === NO_MOVE) return `has the illegal move ${quote(text)}`;
    board.make(move);
  }
  return isFairEnd(record) ? undefined : 'has a result that does not fit its last position';
}

/** Reads the record of game number `game` from a line of JSON. Throws `BAD_RECORD` unless self-play could give it. */
export function receiveRecord(line: string, game: number, settings: SelfPlaySettings, book?: Book): GameRecord {
  const record = parseRecord(line, game);
  const fault = record ? faultIn(record, settings, book) : 'is not a whole record';
  if (fault) throw new IgnError('BAD_RECORD', `game ${game} ${fault}`);
  const { attempt, fen, opening, moves, scores, visits, result, end } = record!;
  return { game, attempt, fen, opening, moves, scores, ...(visits && { visits }), result, end };
}
