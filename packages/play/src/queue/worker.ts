// Plays the ranges of whichever run is announced. Only numbers come from the queue: the engine, its options, its net and
// the book are those that the operator named, and a run that asks for others is refused.
import { IgnError } from '@ign-train/base';
import type { ErrorCode, TaskOptions, OptionsOf } from '@ign-train/base/internal';
import type { SigningKey } from '@ign-train/provenance';
import { readWorkerStatement, signWorkerStatement } from '@ign-train/provenance/internal';
import { settleFor } from '../options/door.js';
import { workOptions } from '../options/generate.js';
import { describeOptions } from '../engine.js';
import type { Game } from '../game.js';
import { bookOf } from '../generate/openings.js';
import { openForLabels } from '../trial/units.js';
import { gamesWorkbench } from './games.js';
import {
  PROTOCOL_VERSION,
  KEYS,
  makeDelivery,
  parseLoosely,
  runId,
  type Announcement,
  type Run,
  type Workbench,
  type Workshop,
} from './protocol.js';
import { Connection, parseAddress } from './redis.js';
import { rescoringWorkbench } from './rescoring.js';
import { takeRanges } from './take-ranges.js';

const POLL_MS = 500;

export interface WorkOptions extends OptionsOf<typeof workOptions>, TaskOptions {}

export interface WorkResult {
  /** The name that the engine gave. */
  engine: string;
  /** Those delivered, counting a rescored batch of 64 positions as one. The last few of a run may not have been needed. */
  games: number;
}

interface Machine extends Omit<WorkOptions, 'threads'>, Workshop {
  key: SigningKey;
  connection: Connection;
  result: WorkResult;
}

/** How a run differs from what this machine was given to play with. */
function mismatch(run: Run, { plays, opened: { identity: own }, openings }: Machine): string | undefined {
  const { protocol, game, identity } = run;
  const facts = [
    ['version of the queue (use the same ign-train)', String(protocol ?? 1), String(PROTOCOL_VERSION)],
    ['game (--game)', game, plays.name],
    ['engine binary', identity.engine.sha256, own.engine.sha256],
    ['engine', identity.engine.name, own.engine.name],
    ['net (--net)', identity.teacher?.sha256, own.teacher?.sha256],
    ['engine options (--option)', describeOptions(identity.engine), describeOptions(own.engine)],
    ...('settings' in run ? [['book (--book)', run.book?.sha256, openings?.digest?.sha256]] : []),
  ];
  const [what, asked, given] = facts.find(([, asked, given]) => asked !== given) ?? [];
  return what && `it differs in its ${what}: the run has ${asked || 'none'}, and this worker ${given || 'none'}`;
}

/** The announced run, if this machine may play it. */
function acceptRun(text: string, machine: Machine): Run {
  const refuse = (code: ErrorCode, cause: string): never => {
    throw new IgnError(code, `${machine.connection.name}: refusing the run; ${cause}`);
  };
  const { run, trusted } = parseLoosely<Announcement>(text);
  if (!run?.identity?.engine || !('settings' in run ? run.settings : run.labelling) || !Array.isArray(trusted)) {
    return refuse('JOB_REFUSED', 'its announcement is not one that this release can read');
  }
  const difference = mismatch(run, machine);
  if (difference) refuse('JOB_REFUSED', difference);
  if (!trusted.includes(machine.key.id)) {
    refuse('NOT_TRUSTED', `its coordinator does not accept the key ${machine.key.id.slice(0, 16)}; see --trust there`);
  }
  return run;
}

async function workbenchFor(run: Run, machine: Machine): Promise<Workbench> {
  try {
    return 'settings' in run ? await gamesWorkbench(run, machine) : rescoringWorkbench(run, machine);
  } catch (error) {
    if (!(error instanceof IgnError && error.code === 'JOB_REFUSED')) throw error;
    throw new IgnError(error.code, `${machine.connection.name}: refusing the run; ${error.message}`);
  }
}

/** Works on a run for as long as it is announced. */
async function playRun(run: Run, machine: Machine): Promise<void> {
  const { connection, opened, key, result, threads, onProgress } = machine;
  const id = runId(run);
  const statement = signWorkerStatement(id, opened.identity, { ...machine.signing, key });
  const sender = { key, statement, worker: await readWorkerStatement(statement) };
  const bench = await workbenchFor(run, machine);

  // Jobs for three times the threads, so that no engine waits for a range's last game or for the network.
  const jobs = await takeRanges(connection, id, Math.ceil((3 * threads) / bench.size) + 1, async (range) => {
    const records = await bench.work(range);
    result.games += records.length;
    onProgress?.({ task: 'playing', done: result.games, unit: 'settings' in run ? 'games' : 'batches' });
    return makeDelivery(sender, range.first, records);
  });
  try {
    for (;;) {
      await connection.pause(POLL_MS);
      const text = await connection.ask(connection.redis.get(KEYS.announcement));
      if (!text || runId(acceptRun(text, machine)) !== id) return;
      jobs.throwIfFailed();
      await connection.ask(connection.redis.set(KEYS.playing, '', 'PX', 10 * POLL_MS));
    }
  } finally {
    await Promise.all([jobs.stop(), bench.close()]);
  }
}

async function serve(machine: Machine): Promise<void> {
  const { connection } = machine;
  for (let played: string | undefined; ;) {
    const [text, finished] = await connection.ask(connection.redis.mget(KEYS.announcement, KEYS.finished));
    if (machine.once && finished === played) return;
    if (text) {
      const run = acceptRun(text, machine);
      played = runId(run);
      await playRun(run, machine);
    } else await connection.pause(POLL_MS);
  }
}

/** Plays games for the coordinators of a queue until `signal` aborts, which is its normal end. */
export async function work(game: Game, given: WorkOptions): Promise<WorkResult> {
  const options = await settleFor(game, workOptions, given);
  const { signal, signing } = options;
  const address = parseAddress(options.queue);
  if (!signing?.key) throw new IgnError('NO_KEY', 'a worker signs its games; give --key, from "ign-train keygen"');
  const openings = await bookOf(game, options.book, options);
  const opened = await openForLabels(game, options);
  const connection = await Connection.open(address, options);
  const result = { engine: opened.identity.engine.name, games: 0 };
  try {
    await serve({ ...options, plays: game, key: signing.key, opened, openings, connection, result });
  } catch (error) {
    if (!signal?.aborted) throw error;
  } finally {
    connection.redis.disconnect();
  }
  return result;
}
