import { spawn, type ChildProcess, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { IgnError } from '@ign-train/provenance';

const MAX_LINE_LENGTH = 1 << 20;
const MAX_OUTPUT_PER_COMMAND = 64 << 20;
const QUIT_GRACE_MS = 500;
const hasProcessGroups = process.platform !== 'win32';

interface Exchange {
  what: string;
  onLine(line: string): boolean;
  resolve(): void;
  reject(error: IgnError): void;
  timer: NodeJS.Timeout;
}

/**
 * Kills a process group once our end of the guard's pipe closes. The system closes it however we end, so even a
 * SIGKILL leaves no engine behind. Windows needs no guard: Node puts children in a job that dies with it.
 */
function guardGroup(group: number): ChildProcess {
  const script = 'read -r line || kill -s KILL -- "-$0"';
  const guard = spawn('/bin/sh', ['-c', script, String(group)], {
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  guard.on('error', () => {}).stdin?.on('error', () => {});
  return guard;
}

function closed(child: ChildProcess): Promise<void> {
  return new Promise((resolve) => child.once('exit', () => resolve()).once('error', () => resolve()));
}

/** A child process that is spoken to in lines, with a limit on the time and the output of each exchange. */
export class EngineProcess {
  readonly #path: string;
  readonly #child: ChildProcessWithoutNullStreams;
  readonly #ended: Promise<unknown>;
  #exchange?: Exchange;
  #failure?: IgnError;
  #partialLine = '';
  #outputLength = 0;
  #recentOutput = ['', ''];
  #errorOutput = '';

  constructor(path: string, args: readonly string[] = []) {
    this.#path = path;
    // Its own group keeps Ctrl-C from the engine, and lets one signal reach whatever a wrapper script has started.
    const child = (this.#child = spawn(path, args, { detached: hasProcessGroups, windowsHide: true }));
    const guard = hasProcessGroups && child.pid !== undefined ? guardGroup(child.pid) : undefined;
    this.#ended = Promise.all([closed(child), guard && closed(guard)]);

    child.stdin.on('error', () => {}); // A broken pipe is reported as the exit that caused it.
    child.stdout.on('data', (bytes: Buffer) => this.#read(bytes.toString()));
    child.stderr.on('data', (bytes: Buffer) => {
      this.#errorOutput = (this.#errorOutput + bytes.toString()).slice(-400);
      this.#countOutput(bytes.length);
    });
    child.on('error', ({ code, message }: NodeJS.ErrnoException) => {
      const cause = code === 'ENOENT' ? 'no such program' : code === 'EACCES' ? 'not an executable file' : message;
      this.#stop(new IgnError('ENGINE_NOT_STARTED', `${path}: ${cause}`));
    });
    child.on('exit', (status, signal) => {
      this.#killGroup();
      guard?.stdin?.end('\n');
      const report = (): void => {
        clearTimeout(timer);
        const how = signal ? `was ended by ${signal}` : `exited with status ${status}`;
        this.#fail('ENGINE_CRASHED', `${how}${this.#exchange ? ` before it answered "${this.#exchange.what}"` : ''}`);
        child.stdout.destroy();
        child.stderr.destroy();
      };
      // Its last words are still in the pipes, which a stray grandchild could hold open for ever.
      const timer = setTimeout(report, QUIT_GRACE_MS);
      child.once('close', report);
    });
  }

  send(commands: string): void {
    if (!this.#failure) this.#child.stdin.write(`${commands}\n`);
  }

  /** Sends commands, and passes each line of the reply to `onLine` until that returns true. */
  ask(commands: string, timeoutMs: number, onLine: (line: string) => boolean): Promise<void> {
    if (this.#failure) return Promise.reject(this.#failure);
    const what = commands.slice(commands.lastIndexOf('\n') + 1);
    return new Promise((resolve, reject) => {
      const timer = setTimeout(
        () => this.#fail('ENGINE_TIMEOUT', `did not answer "${what}" within ${+(timeoutMs / 1000).toFixed(1)} s`),
        Math.min(timeoutMs, 2 ** 31 - 1),
      );
      this.#exchange = { what, onLine, resolve, reject, timer };
      this.#outputLength = 0;
      this.send(commands);
    });
  }

  /** Asks an idle engine to quit. One that is busy, or does not obey, is killed. */
  async close(): Promise<void> {
    const error = new IgnError('ENGINE_CLOSED', `${this.#path}: the engine was closed`, { kind: 'failure' });
    if (this.#exchange) this.#stop(error);
    this.send('quit');
    this.#failure ??= error;
    const timer = setTimeout(() => this.#stop(error), QUIT_GRACE_MS);
    await this.#ended;
    clearTimeout(timer);
  }

  #read(text: string): void {
    if (this.#failure) return;
    this.#recentOutput = [this.#recentOutput[1], text];
    text = this.#partialLine + text;
    let start = 0;
    for (let end; (end = text.indexOf('\n', start)) >= 0; start = end + 1) {
      const exchange = this.#exchange;
      if (!exchange?.onLine(text.slice(start, end).trim())) continue;
      this.#exchange = undefined;
      clearTimeout(exchange.timer);
      exchange.resolve();
    }
    this.#partialLine = text.slice(start);
    if (this.#partialLine.length > MAX_LINE_LENGTH) this.#fail('ENGINE_FLOOD', 'wrote a line of more than 1 MiB');
    this.#countOutput(start);
  }

  #countOutput(length: number): void {
    this.#outputLength += length;
    if (this.#outputLength > MAX_OUTPUT_PER_COMMAND) this.#fail('ENGINE_FLOOD', 'wrote over 64 MiB after one command');
  }

  #fail(code: string, problem: string): void {
    if (this.#failure) return;
    const lines = `${this.#recentOutput.join('').slice(-2000)}\n${this.#errorOutput}`.split('\n');
    const lastWords = lines
      .map((line) => line.replace(/\p{Cc}/gu, ' ').trim())
      .filter((line) => line && !/^(id|option|uciok|readyok|bestmove|info (?!string))/.test(line))
      .slice(-5)
      .map((line) => `\n  ${line.slice(0, 200)}`);
    const quote = lastWords.length > 0 ? `. Its last output:${lastWords.join('')}` : '';
    this.#stop(new IgnError(code, `${this.#path}: the engine ${problem}${quote}`, { kind: 'failure' }));
  }

  #stop(error: IgnError): void {
    this.#failure ??= error;
    clearTimeout(this.#exchange?.timer);
    this.#exchange?.reject(this.#failure);
    this.#exchange = undefined;
    // After the exit its number may belong to another process.
    if (this.#child.exitCode === null && this.#child.signalCode === null) this.#killGroup();
  }

  #killGroup(): void {
    const { pid } = this.#child;
    try {
      if (pid !== undefined) process.kill(hasProcessGroups ? -pid : pid, 'SIGKILL');
    } catch {
      // Nothing is left of it.
    }
  }
}
