import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { copyFile, mkdir, open } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import { IgnError, type TaskOptions } from '@ign-train/base';
import { writeOutput } from '@ign-train/base/internal';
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

/** Returns whether the command succeeded. */
async function runLogged(
  { command, cwd }: EngineBuild,
  net: string,
  log: string,
  signal?: AbortSignal,
): Promise<boolean> {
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
    return status === 0;
  } finally {
    signal?.removeEventListener('abort', stop);
    await output.close();
  }
}

/** Builds an engine around a net, once, and gives the path of a copy that later builds leave alone. */
export async function buildEngine(game: Game, build: EngineBuild, task: TaskOptions): Promise<string> {
  const { net, folder } = build;
  const log = join(folder, 'build.log');
  const earlier = programAt(join(folder, basename(build.engine)));
  if (earlier) return earlier;
  const fail = (cause: string): never => {
    throw new IgnError('BUILD_FAILED', `the build command ${cause}; its output is in ${log}`, { kind: 'failure' });
  };
  await mkdir(folder, { recursive: true });
  task.onProgress?.({ task: 'building', done: 0, total: 1, unit: 'engines' });
  if (!(await runLogged(build, net, log, task.signal))) fail('failed');
  const built = programAt(build.engine) ?? fail(`did not make ${build.engine}`);
  // `make` does not know that the net changed, and may leave the last generation's engine in place.
  if (!(await binaryContains(built, net))) {
    // An engine may reorder or pack its net while it is built. Its values then show which net it holds.
    const opening = game.openEngine({ ...build.choice, engine: built, net }, task);
    const trial = await opening.then(({ tryNet }) => tryNet!(task)).catch(() => task.signal?.throwIfAborted());
    if (trial?.verdict !== 'confirmed')
      fail(`left an engine that does not hold the bytes of ${net}, nor give its values`);
  }
  const copy = join(folder, basename(built));
  await writeOutput(copy, (temporary) => copyFile(built, temporary), { force: true });
  return copy;
}
