import { open, readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { IgnError } from '@ign-train/base';
import { toIgnError, type TaskOptions } from '@ign-train/base/internal';
import { environmentWithoutKeys } from '@ign-train/provenance/internal';
import { launch } from '../process/programs.js';

export const LOG_NAME = 'generator.log';
const POLL_MS = 200;
/** For a generator that closes its files when it is interrupted. */
const GRACE_MS = 3000;

export interface GeneratorRun extends TaskOptions {
  path: string;
  args: string[];
  /** For its standard input. */
  lines: string[];
  /** Where it runs. */
  folder: string;
  /** The names of the files that were put there for it. */
  inputs: string[];
  seconds?: number;
  /** Whether it has written enough. Without this or `seconds`, it runs until it ends or `signal` aborts. */
  hasEnough?(files: string[], bytes: number): Promise<boolean>;
}

/** The files that the generator has written something to, and their size. */
export async function outputsOf({ folder, inputs }: GeneratorRun): Promise<{ files: string[]; bytes: number }> {
  const entries = await readdir(folder, { recursive: true, withFileTypes: true });
  const own = [...inputs, LOG_NAME].map((name) => join(folder, name));
  // Plain files only: a link could lead to anybody's data.
  const paths = entries.filter((entry) => entry.isFile()).map((entry) => join(entry.parentPath, entry.name));
  const found = { files: [] as string[], bytes: 0 };
  for (const path of paths.filter((path) => !own.includes(path)).sort()) {
    const { size } = await stat(path).catch(() => ({ size: 0 }));
    if (size > 0) found.files.push(path);
    found.bytes += size;
  }
  return found;
}

/** Runs an engine's own generator. Returns whether we stopped it, which may have cut its last record short. */
export async function runGenerator(run: GeneratorRun): Promise<boolean> {
  const { path, folder, seconds = Infinity, signal, onProgress } = run;
  const logPath = join(folder, LOG_NAME);
  const log = await open(logPath, 'w').catch((error) => Promise.reject(toIgnError(error, logPath)));
  const env = environmentWithoutKeys();
  const { child, ended, kill } = launch(path, run.args, { cwd: folder, env, stdio: ['pipe', log.fd, log.fd] });
  let isRunning = true;
  let isStopped = false;
  let failure: Error | undefined;
  child.on('error', (error) => (failure = error));
  void ended.then(() => (isRunning = false));
  child.stdin!.on('error', () => {}).write(run.lines.map((line) => `${line}\n`).join(''));
  // An engine takes the end of its input for `quit`, so that comes only where nothing else would end it.
  if (!run.hasEnough && seconds === Infinity) child.stdin!.end();

  const started = performance.now();
  try {
    while (isRunning && !isStopped) {
      await sleep(POLL_MS);
      const { files, bytes } = await outputsOf(run);
      onProgress?.({ task: 'generating', done: bytes, unit: 'bytes' });
      const isTimeUp = performance.now() - started > 1000 * seconds;
      isStopped = !!(signal?.aborted || isTimeUp || (await run.hasEnough?.(files, bytes))) && isRunning;
    }
    if (isStopped && process.platform !== 'win32' && child.kill('SIGINT')) {
      await Promise.race([ended, sleep(GRACE_MS, undefined, { ref: false })]);
    }
  } finally {
    kill();
    await ended;
    await log.close();
  }
  if (isStopped || child.exitCode === 0) return isStopped;
  if (failure) throw new IgnError('ENGINE_NOT_STARTED', `${path}: ${failure.message}`);
  const how = child.signalCode ? `was ended by ${child.signalCode}` : `exited with status ${child.exitCode}`;
  throw new IgnError('ENGINE_CRASHED', `${path}: the generator ${how}; its output is in ${logPath}`, {
    kind: 'failure',
  });
}
