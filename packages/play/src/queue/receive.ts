// Checks a game that another machine played, as far as that can be done without an engine.
import { isDeepStrictEqual } from 'node:util';
import { IgnError } from '@ign-train/base';
import type { Game } from '../game.js';
import { quoteMove } from '../playout.js';
import { failedRecord, parseRecord, splitMoves, type GameRecord } from '../record.js';
import { lossOf, variantOf, type Opening, type Openings, type Position, type SelfPlaySettings } from '../rules.js';

/** Whether the game may end so in its last position. */
function isFairEnd({ result, end }: GameRecord, last: Position, { maxPlies }: SelfPlaySettings): boolean {
  const outcome = last.outcome();
  if (outcome || maxPlies === undefined) return result === outcome?.result && end === outcome.end;
  if (end === 'resignation') return result === lossOf(1 - last.side, end).result;
  if (end === 'adjudicated win') return result === '1-0' || result === '0-1';
  return result === '1/2-1/2' && ['adjudicated draw', 'ply limit', 'claimed draw'].includes(end);
}

function faultIn(game: Game, record: GameRecord, settings: SelfPlaySettings, book?: Openings): string | undefined {
  if (isDeepStrictEqual(record, failedRecord(record.game, game.start))) return undefined;
  // To make every worker's openings again would take the coordinator as long as all of them. An audit does that.
  const {
    fen,
    moves: opening,
    forced = [],
  }: Opening = book?.forGame
    ? { fen: record.fen, moves: splitMoves(record.opening) }
    : game.selfPlayOpening(settings, record.game, record.attempt, book);
  const moves = splitMoves(record.moves);
  if (record.fen !== fen || record.opening !== opening.join(' ') || forced.some((move, at) => move !== moves[at])) {
    return 'has an opening that does not follow from the seed';
  }
  if (moves.length > (settings.maxPlies ?? Infinity)) return 'is longer than the ply limit';
  if (!record.scores.every(game.records.isScore)) return 'has a malformed score';
  let position: Position;
  try {
    position = game.position(fen, variantOf(settings));
  } catch {
    return 'starts from no legal position';
  }
  const illegal = [...opening, ...moves].find((move) => position.play(move) === undefined);
  if (illegal !== undefined) return `has the illegal move ${quoteMove(illegal)}`;
  // Only making its rows reads the visit counts, and it throws for impossible ones.
  if (record.visits) game.records.rowMaker(settings, game.records.noSkips()).rowsOf(record);
  return isFairEnd(record, position, settings) ? undefined : 'has a result that does not fit its last position';
}

/** Reads the record of game `number` from a line of JSON. Throws `BAD_RECORD` unless self-play could give it. */
export function receiveRecord(
  game: Game,
  line: string,
  number: number,
  settings: SelfPlaySettings,
  book?: Openings,
): GameRecord {
  const record = parseRecord(line, number);
  const fault = record ? faultIn(game, record, settings, book) : 'is not a whole record';
  if (fault) throw new IgnError('BAD_RECORD', `game ${number} ${fault}`);
  const { attempt, fen, opening, moves, scores, visits, result, end, strayed } = record!;
  const played = { game: number, attempt, fen, opening, moves, scores, ...(visits && { visits }), result, end };
  return strayed ? { ...played, strayed } : played;
}
