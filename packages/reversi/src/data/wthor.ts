// The format of the Fédération Française d'Othello's base of tournament games.
import { IgnError } from '@ign-train/base';
import { Board } from '../board/board.js';
import type { GameRecord } from './games.js';

const HEADER_BYTES = 16;
const GAME_BYTES = 68;
const DEFAULT_DEPTH = 22;

function isWthorSize(header: Buffer, size: number): boolean {
  return header.length >= HEADER_BYTES && size === HEADER_BYTES + GAME_BYTES * header.readUInt32LE(4);
}

/** By its size where `head` is the whole file, and otherwise by the first move of its first games. */
export function looksLikeWthor(head: Buffer): boolean {
  const games = Array.from({ length: Math.min(8, Math.floor((head.length - HEADER_BYTES) / GAME_BYTES)) }, (_, n) => n);
  const opens = (game: number): boolean => [34, 43, 56, 65].includes(head[HEADER_BYTES + GAME_BYTES * game + 8]);
  return isWthorSize(head, head.length) || (games.length > 1 && games.every(opens));
}

function checkHeader(bytes: Buffer, path: string): void {
  const bad = (cause: string): IgnError => new IgnError('BAD_WTHOR', `${path}: ${cause}`);
  if (bytes.length < HEADER_BYTES) throw bad(`${bytes.length} bytes is too short for the header of a WTHOR file`);
  if (bytes[12] !== 0 && bytes[12] !== 8) throw bad(`the header gives a board size of ${bytes[12]}; only 8 is read`);
  if (bytes[13] !== 0) throw bad('the header says that this WTHOR file holds no games');
  if (!isWthorSize(bytes, bytes.length)) {
    const games = bytes.readUInt32LE(4);
    throw bad(
      `the header promises ${games} games in ${HEADER_BYTES + GAME_BYTES * games} bytes, but found ${bytes.length}`,
    );
  }
}

function readGame(record: Uint8Array, depth: number): GameRecord {
  const moves: number[] = [];
  for (let at = 8; at < GAME_BYTES && record[at]; at++) {
    const rank = Math.floor(record[at] / 10) - 1;
    const file = (record[at] % 10) - 1;
    if ((rank | file) >>> 3) throw new IgnError('BAD_WTHOR', `move ${at - 7} is ${record[at]}, which is not a square`);
    moves.push(8 * rank + file);
  }
  const theoretical = record[7];
  const known = theoretical <= 64 ? { empties: depth, blackScore: 2 * theoretical - 64 } : undefined;
  return { start: Board.start, moves, known };
}

/** Each game's place in the file, and a function that reads it. */
export function* wthorGames(bytes: Buffer, path: string): Generator<[string, () => GameRecord]> {
  checkHeader(bytes, path);
  for (let game = 1, at = HEADER_BYTES; at < bytes.length; game++, at += GAME_BYTES) {
    const record = bytes.subarray(at, at + GAME_BYTES);
    yield [`game ${game}, at byte ${at}`, () => readGame(record, bytes[14] || DEFAULT_DEPTH)];
  }
}
