// A shard's plies hold the moves and scores of its games. Its notes hold the rest of their records: the opening, the
// end, and any turn that a ply cannot say, such as a bound. So a record comes back exactly, and nothing is stored twice.
import { inflateRawSync } from 'node:zlib';
import { splitMoves, type GameRecord, type StoredScore } from '../record.js';

const MAX_NOTES_BYTES = 256 << 20;

/** The lists of a record, with one entry for each move. */
export interface Turns {
  moves: string[];
  scores: StoredScore[];
  visits?: string[];
}

/** By turn, the entries that differ from what the plies give. */
type Exceptions<T> = Record<number, T>;

export interface GameNote extends Omit<GameRecord, 'game' | keyof Turns> {
  /** Its place among the notes says it. */
  game?: undefined;
  moves: Exceptions<string>;
  scores: Exceptions<StoredScore>;
  visits?: Exceptions<string>;
  plies: number;
}

export interface ShardNotes {
  /** By block. */
  plies: number[];
  games: GameNote[];
}

function exceptions<T>(actual: T[], given: T[] = []): Exceptions<T> {
  const found: Exceptions<T> = {};
  for (let turn = 0; turn < actual.length; turn++) if (actual[turn] !== given[turn]) found[turn] = actual[turn];
  return found;
}

export function noteOf(record: GameRecord, turns: Turns): GameNote {
  return {
    ...record,
    game: undefined,
    moves: exceptions(splitMoves(record.moves), turns.moves),
    scores: exceptions(record.scores, turns.scores),
    visits: record.visits && exceptions(record.visits, turns.visits),
    plies: record.scores.length,
  };
}

export function recordOf(game: number, { plies, ...note }: Omit<GameNote, 'game'>, turns: Turns): GameRecord {
  const mended = <T>(given: T[], found: Exceptions<T>): T[] =>
    given.slice(0, plies).map((entry, turn) => (Object.hasOwn(found, turn) ? found[turn] : entry));
  return {
    game,
    ...note,
    moves: mended(turns.moves, note.moves).join(' '),
    scores: mended(turns.scores, note.scores),
    visits: note.visits && mended(turns.visits ?? [], note.visits),
  };
}

/** Node's own deflate gives other bytes on other processors. */
export async function packNotes(notes: ShardNotes): Promise<Uint8Array> {
  const { deflateSync } = await import('fflate');
  return deflateSync(Buffer.from(JSON.stringify(notes)));
}

export const unpackNotes = (bytes: Uint8Array): ShardNotes =>
  JSON.parse(inflateRawSync(bytes, { maxOutputLength: MAX_NOTES_BYTES }).toString());
