import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { once } from 'node:events';
import type { Readable } from 'node:stream';
import { fileURLToPath } from 'node:url';
import { afterAll } from 'vitest';

export interface CliOptions {
  cwd?: string;
  env?: Record<string, string>;
}

export interface CliResult {
  status: number | null;
  stdout: string;
  stderr: string;
}

const bin = new URL('../packages/cli/dist/bin.js', import.meta.url);
const hostScript = fileURLToPath(new URL('command-host.mjs', import.meta.url));
const END_MARK = '<end of the command>';
const ending = new RegExp(`${END_MARK}(\\d+)\n$`);

const environment = (env?: CliOptions['env']): NodeJS.ProcessEnv => ({ ...process.env, IGN_TRAIN_KEY: '', ...env });

/** Starts the built `ign-train` command in a process of its own. */
export function startCli(args: string[], { cwd, env }: CliOptions = {}): ChildProcessWithoutNullStreams {
  return spawn(process.execPath, [fileURLToPath(bin), ...args], { cwd, env: environment(env) });
}

/** What a stream gives until it ends, or a command in a host does. */
function outputOf(stream: Readable): Promise<{ text: string; status?: number }> {
  return new Promise((resolve) => {
    let text = '';
    const finish = (): void => {
      stream.off('data', add).off('end', finish);
      const mark = ending.exec(text);
      resolve(mark ? { text: text.slice(0, mark.index), status: Number(mark[1]) } : { text });
    };
    const add = (piece: string): void => void (ending.test((text += piece)) && finish());
    stream.setEncoding('utf8').on('data', add).on('end', finish);
  });
}

const idleHosts: ChildProcessWithoutNullStreams[] = [];
afterAll(() => idleHosts.splice(0).forEach((host) => host.kill()));

function startInHost(args: string[], cwd = process.cwd()): ChildProcessWithoutNullStreams {
  const host = (idleHosts.pop() ??
    spawn(process.execPath, [hostScript, bin.href, END_MARK], {
      env: environment(),
      stdio: ['pipe', 'pipe', 'pipe', 'ipc'],
    })) as ChildProcessWithoutNullStreams;
  host.send({ args, cwd });
  return host;
}

/** Runs the built `ign-train` command to its end. With `env` it has a process of its own; others take turns in one. */
export async function cli(args: string[], options: CliOptions = {}): Promise<CliResult> {
  const isAlone = options.env !== undefined || ['engine', 'play'].includes(args[0]);
  const child = isAlone ? startCli(args, options) : startInHost(args, options.cwd);
  child.stdin.end();
  const [stdout, stderr] = await Promise.all([outputOf(child.stdout), outputOf(child.stderr)]);
  if (stdout.status !== undefined) idleHosts.push(child);
  else if (child.exitCode === null && child.signalCode === null) await once(child, 'exit');
  return { status: stdout.status ?? child.exitCode, stdout: stdout.text, stderr: stderr.text };
}

/** Runs a command that must succeed, with `--json`, and parses its result. */
export async function cliJson(args: string[], options?: CliOptions) {
  const { status, stdout, stderr } = await cli([...args, '--json'], options);
  if (status !== 0) throw new Error(`ign-train ${args.join(' ')} exited with ${status}: ${stderr}${stdout}`);
  return JSON.parse(stdout);
}
