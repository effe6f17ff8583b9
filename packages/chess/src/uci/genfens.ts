// Openings from the engine itself. As in OpenBench, the commands are its arguments, and each answer is one line.
import { createHash } from 'node:crypto';
import { basename, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { IgnError, toIgnError, type TaskOptions } from '@ign-train/base';
import { sha256File } from '@ign-train/base/internal';
import type { Openings } from '@ign-train/play';
import { launch, type GenfensRequest } from '@ign-train/play/internal';
import { Board } from '../board/board.js';
import { makeFen, parseFen } from '../board/fen.js';
import { NO_MOVE } from '../board/types.js';
import { loadRow, PositionAppender } from '../data/columns.js';

const PREFIX = 'info string genfens ';
const MAX_OPENINGS = 10_000_000;
/** OpenBench's own patience for the next opening. */
const STALL_MS = 15_000;

export interface GenfensEngine {
  path: string;
  /** Commands that come first, such as the one that loads its net. */
  setUp: string[];
  timeoutMs?: number;
}

/** Yields the FENs that the engine prints, until it ends or stalls. */
async function* fensOf(
  { path, setUp, timeoutMs }: GenfensEngine,
  command: string,
  signal?: AbortSignal,
): AsyncGenerator<string> {
  signal?.throwIfAborted();
  const { child, ended, kill } = launch(path, [...setUp, command, 'quit'], { stdio: ['ignore', 'pipe', 'ignore'] });
  const stall = setTimeout(kill, timeoutMs ?? STALL_MS);
  signal?.addEventListener('abort', kill);
  try {
    for await (const line of createInterface({ input: child.stdout!, crlfDelay: Infinity })) {
      if (!line.startsWith(PREFIX)) continue;
      stall.refresh();
      yield line.slice(PREFIX.length).trim();
    }
    signal?.throwIfAborted();
  } finally {
    clearTimeout(stall);
    signal?.removeEventListener('abort', kill);
    kill();
    await ended;
  }
}

export async function genfens(engine: GenfensEngine, request: GenfensRequest, task: TaskOptions): Promise<Openings> {
  const { count, seed, book, args = '' } = request;
  if (!(Number.isSafeInteger(count) && count >= 1 && count <= MAX_OPENINGS)) {
    throw new IgnError('BAD_SETTING', `genfens makes from 1 to ${MAX_OPENINGS} openings, not ${count}`);
  }
  if (/\p{Cc}/u.test(args)) throw new IgnError('BAD_SETTING', 'the words for genfens must be one line');
  if (book !== undefined && /\s/.test(book)) {
    throw new IgnError('BAD_BOOK', `${book}: genfens reads a book's path only as far as a space; rename or move it`);
  }
  const digest = book === undefined ? undefined : { name: basename(book), sha256: await sha256File(resolve(book)) };
  // Engines add an opening's number to the seed, so ours goes in the high half, or neighbouring seeds would overlap.
  const wideSeed = BigInt.asUintN(64, BigInt(seed) << 32n) + BigInt(Math.floor(seed / 2 ** 32));
  const commandFor = (name = 'None'): string => `genfens ${count} seed ${wideSeed} book ${name} ${args.trim()}`.trim();

  const [starts, board, hash] = [new PositionAppender(), new Board(), createHash('sha256')];
  for await (const fen of fensOf(engine, commandFor(book), task.signal)) {
    try {
      starts.add(parseFen(fen, board), NO_MOVE, 0, 0, 0);
    } catch (error) {
      throw new IgnError(
        'BAD_BOOK',
        `${engine.path}: genfens opening ${starts.rows + 1}: ${toIgnError(error).message}`,
      );
    }
    hash.update(`${fen}\n`);
    task.onProgress?.({ task: 'making openings', done: starts.rows, total: count, unit: 'openings' });
    if (starts.rows === count) break;
  }
  if (starts.rows < count) {
    const cause = starts.rows === 0 ? 'it seems to have no genfens command' : 'it stopped or stalled';
    throw new IgnError('NO_OPENING', `${engine.path}: gave ${starts.rows} of ${count} openings; ${cause}`);
  }
  const block = starts.take();
  return {
    digest,
    genfens: { command: commandFor(digest?.name), count, sha256: hash.digest('hex') },
    size: count,
    line: (number) => ({ fen: makeFen(loadRow(block, number)), moves: [] }),
  };
}
