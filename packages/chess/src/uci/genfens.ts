// Openings from the engine itself. As in OpenBench, the commands are its arguments, and each answer is one line.
import { createHash } from 'node:crypto';
import { basename, resolve } from 'node:path';
import { IgnError } from '@ign-train/base';
import { toIgnError, type TaskOptions, sha256File } from '@ign-train/base/internal';
import { Random } from '@ign-train/core/internal';
import { type Openings, EngineProcess, type GenfensRequest } from '@ign-train/play/internal';
import { withoutPaths } from '@ign-train/provenance/internal';
import { parseFen } from '../board/fen.js';

const PREFIX = 'info string genfens ';
const MAX_OPENINGS = 10_000_000;
/** Enough to pay for starting the engine, and few enough that the first game and an audit do not wait long. */
const CHUNK = 32;
/** Four times OpenBench's patience for the next opening, as ours are made beside the games. */
const STALL_MS = 60_000;
/** Engines read a seed into an int, and some add an opening's number to it. */
const SEEDS = 2 ** 31 - MAX_OPENINGS;

export interface GenfensEngine {
  path: string;
  /** The command that loads its net, if it is given one. */
  loadNet: string[];
  timeoutMs?: number;
}

async function runGenfens(
  { path, timeoutMs = STALL_MS }: GenfensEngine,
  commands: string[],
  count: number,
  signal?: AbortSignal,
): Promise<string[]> {
  signal?.throwIfAborted();
  const fens: string[] = [];
  const process = await EngineProcess.start(path, [...commands, 'quit']);
  const stop = (): void => void process.close();
  signal?.addEventListener('abort', stop);
  try {
    await process.listen('genfens', timeoutMs, (line) => {
      if (!line.startsWith(PREFIX)) return false;
      process.allowMore();
      return fens.push(line.slice(PREFIX.length).trim()) === count;
    });
  } catch (error) {
    signal?.throwIfAborted();
    const { message } = toIgnError(error);
    const cause =
      fens.length === 0 && !/ended by|status [^0]/.test(message) ? '; it seems to have no genfens command' : '';
    throw new IgnError(
      'NO_OPENING',
      `"${commands.at(-1)}" gave ${fens.length} of ${count} openings${cause}. ${message}`,
    );
  } finally {
    signal?.removeEventListener('abort', stop);
    await process.close();
  }
  fens.forEach((fen, at) => {
    try {
      parseFen(fen);
    } catch (error) {
      throw new IgnError('BAD_BOOK', `${path}: genfens opening ${at + 1}: ${toIgnError(error).message}`);
    }
  });
  return fens;
}

const digestOf = (fens: string[]): string =>
  fens.reduce((hash, fen) => hash.update(`${fen}\n`), createHash('sha256')).digest('hex');

const listed = (fens: string[]): Openings => ({ size: fens.length, line: (at) => ({ fen: fens[at], moves: [] }) });

const commandOf = ({ book = 'None', args = '' }: GenfensRequest, count: number, seed: number | bigint): string =>
  `genfens ${count} seed ${seed} book ${book} ${args.trim()}`.trim();

/** How data sets whose statement has no `chunk` got theirs: all from one run, with a 64-bit seed. */
async function allAtOnce(
  engine: GenfensEngine,
  request: GenfensRequest,
  named: GenfensRequest,
  task: TaskOptions,
): Promise<Openings> {
  const { count } = request;
  const seed = BigInt.asUintN(64, BigInt(request.seed) << 32n) + BigInt(Math.floor(request.seed / 2 ** 32));
  const fens = await runGenfens(engine, [...engine.loadNet, commandOf(request, count, seed)], count, task.signal);
  return { ...listed(fens), genfens: { command: commandOf(named, count, seed), count, sha256: digestOf(fens) } };
}

/** Every game has an opening of its own, from the chunk that its number falls in. */
async function inChunks(
  engine: GenfensEngine,
  request: GenfensRequest,
  named: GenfensRequest,
  task: TaskOptions,
): Promise<Openings> {
  const { count, chunk: size = Math.min(count, CHUNK), threads = 1 } = request;
  const closed = new AbortController();
  const signal = AbortSignal.any([closed.signal, ...(task.signal ? [task.signal] : [])]);
  const seedOf = (...names: number[]): number => new Random(request.seed, ...names).below(SEEDS);
  let prelude: string[] = [];
  const make = (openings: number, seed: number): Promise<string[]> =>
    runGenfens(engine, [...prelude, commandOf(request, openings, seed)], openings, signal);

  // Most engines take genfens only as their first argument, but one that has no net of its own must load ours first.
  const first = await make(size, seedOf(0)).catch((error) => {
    prelude = engine.loadNet;
    return prelude.length ? make(size, seedOf(0)).catch(() => Promise.reject(error)) : Promise.reject(error);
  });
  const chunks = new Map([[0, Promise.resolve(first)]]);
  function chunkAt(number: number): Promise<string[]> {
    if (!chunks.has(number)) {
      chunks.set(number, make(size, seedOf(number)));
      chunks.get(number)!.catch(() => {}); // It is thrown to the game that needs it.
      if (chunks.size > 4 * threads + 4) chunks.delete(chunks.keys().next().value!);
    }
    return chunks.get(number)!;
  }
  return {
    ...listed(first),
    genfens: { command: commandOf(named, size, seedOf(0)), count, chunk: size, sha256: digestOf(first) },
    async forGame(game, attempt) {
      if (attempt > 0) return listed(await make(1, seedOf(game, attempt)));
      const number = Math.floor(game / size);
      const fens = chunkAt(number);
      // The threads play neighbouring games and so wait for one chunk. The next ones are made on their cores meanwhile.
      for (let ahead = 1; ahead < threads; ahead++) void chunkAt(number + ahead);
      return listed([(await fens)[game % size]]);
    },
    async close() {
      closed.abort();
      await Promise.allSettled(chunks.values());
    },
  };
}

export async function genfens(engine: GenfensEngine, request: GenfensRequest, task: TaskOptions): Promise<Openings> {
  const { count, chunk = 1, book, args = '' } = request;
  if (!(Number.isSafeInteger(count) && count >= 1 && count <= MAX_OPENINGS && chunk >= 1 && chunk <= CHUNK)) {
    throw new IgnError('BAD_SETTING', `genfens makes from 1 to ${MAX_OPENINGS} openings, up to ${CHUNK} at a time`);
  }
  if (/\p{Cc}/u.test(args)) throw new IgnError('BAD_SETTING', 'the words for genfens must be one line');
  if (book !== undefined && /\s/.test(book)) {
    throw new IgnError('BAD_BOOK', `${book}: genfens reads a book's path only as far as a space; rename or move it`);
  }
  const digest = book === undefined ? undefined : { name: basename(book), sha256: await sha256File(resolve(book)) };
  // A statement is published, so it does not say where the book lay.
  const named = { ...request, book: digest?.name, args: withoutPaths(args) };
  return { digest, ...(await (request.isAllAtOnce ? allAtOnce : inChunks)(engine, request, named, task)) };
}
