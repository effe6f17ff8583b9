import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { copyFile, mkdir, open } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import { IgnError } from '@ign-train/base';
import { toIgnError, type TaskOptions, writeOutput } from '@ign-train/base/internal';
import { killWindowsTree, programAt } from './process/programs.js';
import { binaryContains } from '@ign-train/provenance/internal';
import type { EngineChoice } from './engine.js';
import type { Game } from './game.js';

export interface EngineBuild {
  /** A shell command. `{net}` and `$NET` stand for the net's absolute path. */
  command: string;
  /** Where it runs. */
  cwd: string;
  /** The program that it makes. */
  engine: string;
  net: string;
  /** For the copy and the log. It stands for this command and this net. */
  folder: string;
  /** How that program is run. */
  choice: Pick<EngineChoice, 'arch' | 'options' | 'timeout'>;
}

/** Has the shell read the net's path from the variable NET, as one word, whatever quotes `{net}` stands in. */
export function shellCommand(command: string, platform: string = process.platform): string {
  const isWindows = platform === 'win32';
  const spellings: Record<string, string> = isWindows
    ? { '': '"%NET%"', '"': '%NET%' }
    : { '': '"$NET"', '"': '${NET}', "'": `'"$NET"'` };
  let quote = '';
  return command.replace(isWindows ? /"|\{net\}|\$NET\b|\$\{NET\}/g : /\\[\\"]|["']|(?<!\$)\{net\}/g, (token) => {
    if (/net/i.test(token)) return spellings[quote];
    if (token.length === 1) quote = quote === token ? '' : quote || token;
    return token;
  });
}

function failed(cause: string, log: string): never {
  const lastLines = readFileSync(log, 'utf8').trim().split('\n').slice(-5).join('\n  ');
  const output = lastLines && `, which ends:\n  ${lastLines}`;
  throw new IgnError('BUILD_FAILED', `the build command ${cause}; its output is in ${log}${output}`, {
    kind: 'failure',
  });
}

/** Runs the command, with its output in `log`. */
export async function runBuild(
  { command, cwd, net }: Pick<EngineBuild, 'command' | 'cwd' | 'net'>,
  log: string,
  { signal, onProgress }: TaskOptions,
): Promise<void> {
  onProgress?.({ task: 'building', done: 0, total: 1, unit: 'engines' });
  signal?.throwIfAborted();
  const output = await open(log, 'w');
  // The path goes in a variable, so that no character in it can change the command. A build needs no key.
  const env = { ...process.env, NET: resolve(net), IGN_TRAIN_KEY: undefined, IGN_TRAIN_PASSPHRASE: undefined };
  // In a process group of its own, the compilers that it starts can be stopped with it.
  const detached = process.platform !== 'win32';
  const shell = spawn(shellCommand(command), {
    shell: true,
    cwd,
    env,
    detached,
    stdio: ['ignore', output.fd, output.fd],
  });
  const stop = (): void => void (detached && shell.pid ? process.kill(-shell.pid) : killWindowsTree(shell));
  signal?.addEventListener('abort', stop);
  try {
    const [status] = await once(shell, 'exit');
    signal?.throwIfAborted();
    if (status !== 0) failed('failed', log);
  } finally {
    signal?.removeEventListener('abort', stop);
    await output.close();
  }
}

/** Why an engine seems not to hold a net, if it does not. It may reorder or pack the net while it is built. */
export async function doubtAboutEmbedding(
  game: Game,
  choice: EngineChoice & { net: string; isEmbedded?: boolean },
  task: TaskOptions,
): Promise<string | undefined> {
  if (await binaryContains(choice.engine, choice.net)) return undefined;
  try {
    const { tryNet } = await game.openEngine(choice, task);
    const { verdict, doubt = 'its values cannot be compared' } = await tryNet!({
      ...task,
      isEmbedded: choice.isEmbedded,
    });
    return verdict === 'confirmed' ? undefined : doubt;
  } catch (error) {
    task.signal?.throwIfAborted();
    return toIgnError(error).message;
  }
}

/** Builds an engine around a net, once, and gives the path of a copy that later builds leave alone. */
export async function buildEngine(game: Game, build: EngineBuild, task: TaskOptions): Promise<string> {
  const { net, folder } = build;
  const log = join(folder, 'build.log');
  const earlier = programAt(join(folder, basename(build.engine)));
  if (earlier) return earlier;
  const fail = (cause: string): never => failed(cause, log);
  await mkdir(folder, { recursive: true });
  await runBuild(build, log, task);
  const built = programAt(build.engine) ?? fail(`did not make ${build.engine}`);
  // `make` does not know that the net changed, and may leave the last generation's engine in place.
  const doubt = await doubtAboutEmbedding(game, { ...build.choice, engine: built, net }, task);
  if (doubt) fail(`left an engine that does not hold the bytes of ${net}, nor give its values: ${doubt}`);
  const copy = join(folder, basename(built));
  await writeOutput(copy, (temporary) => copyFile(built, temporary), { force: true });
  return copy;
}
