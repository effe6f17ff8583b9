import type { Readable } from 'node:stream';
import { IgnError } from '@ign-train/base';
import { type ErrorCode } from '@ign-train/base/internal';
import { launch, type Launched } from './programs.js';

const MAX_LINE_LENGTH = 1 << 20;
const MAX_OUTPUT_PER_COMMAND = 64 << 20;
const MAX_WAITING_INFO = 1 << 14;
const QUIT_GRACE_MS = 500;

/** Cheaper ways to read a reply than a line at a time. */
interface Reading {
  /** For hundreds of quick answers, which are left to gather between reads: waking for each would cost more than they do. */
  inBulk?: boolean;
  /** Is first offered the lines that have come, as one text. If it returns true, the exchange is over. */
  skim?(text: string): boolean;
}

interface Exchange extends Reading {
  commands: string;
  onLine(line: string): boolean;
  resolve(): void;
  reject(error: IgnError): void;
}

const lastLine = (text: string): string => text.slice(text.lastIndexOf('\n') + 1);

const isLoneSearchInfo = (text: string): boolean =>
  text.startsWith('info') && !text.startsWith('info string') && text.indexOf('\n') === text.length - 1;

/** A child process that is spoken to in lines, with a limit on the time and the output of each exchange. */
export class EngineProcess {
  readonly #path: string;
  readonly #program: Launched;
  readonly #output: Readable;
  #exchange?: Exchange;
  #deadline?: { timer: NodeJS.Timeout; ms: number };
  #failure?: IgnError;
  #unread = '';
  #atLineStart = true;
  #outputLength = 0;
  #earlierOutput = '';
  #lastOutput = '';
  #errorOutput = '';

  /** It runs in `folder`, or else in ours. */
  static async start(path: string, args: readonly string[] = [], folder?: string): Promise<EngineProcess> {
    try {
      return new EngineProcess(path, launch(path, args, { cwd: folder }));
    } catch (error) {
      throw notStarted(path, error as Error);
    }
  }

  private constructor(path: string, program: Launched) {
    this.#path = path;
    this.#program = program;
    const { child } = program;
    child.on('error', (error) => this.#stop(notStarted(path, error)));

    const output = child.stdout!.on('data', (bytes) => this.#read(String(bytes)));
    this.#output = output;
    child.stderr?.on('data', (bytes: Buffer) => {
      this.#errorOutput = (this.#errorOutput + bytes.toString()).slice(-400);
      this.#countOutput(bytes.length);
    });
    // A broken pipe is reported as the exit that caused it.
    for (const pipe of [child.stdin, output]) pipe?.on('error', () => {});

    child.on('exit', (status, signal) => {
      const report = (): void => {
        clearTimeout(timer);
        const how = signal ? `was ended by ${signal}` : `exited with status ${status}`;
        const when = this.#exchange ? ` before it answered "${lastLine(this.#exchange.commands)}"` : '';
        this.#fail('ENGINE_CRASHED', how + when);
        output.destroy();
        child.stderr?.destroy();
      };
      // Its last words are still in the pipes, which a stray grandchild could hold open for ever.
      const timer = setTimeout(report, QUIT_GRACE_MS);
      child.once('close', report);
    });
  }

  send(commands: string): void {
    const { stdin } = this.#program.child;
    if (!this.#failure && stdin?.writable) stdin.write(`${commands}\n`);
  }

  /** Sends commands, and passes each line of the reply to `onLine` until that returns true. */
  ask(commands: string, timeoutMs: number, onLine: Exchange['onLine'], { inBulk, skim }: Reading = {}): Promise<void> {
    if (this.#failure) return Promise.reject(this.#failure);
    return new Promise((resolve, reject) => {
      if (this.#atLineStart) this.#unread = ''; // What came unasked is no answer to this.
      this.#exchange = { commands, inBulk, skim, onLine, resolve, reject };
      this.#outputLength = 0;
      this.#setDeadline(Math.min(timeoutMs, 2 ** 31 - 1));
      this.send(commands);
    });
  }

  /** As `ask`, for a program that was given `command` as an argument, and gets no input. */
  listen(command: string, timeoutMs: number, onLine: Exchange['onLine']): Promise<void> {
    this.#program.child.stdin?.end();
    return this.ask(command, timeoutMs, onLine);
  }

  /** Begins the exchange's limits of time and output anew. */
  allowMore(): void {
    this.#outputLength = 0;
    this.#deadline?.timer.refresh();
  }

  /** Asks an idle engine to quit. One that is busy, or does not obey, is killed. */
  async close(): Promise<void> {
    const error = new IgnError('ENGINE_CLOSED', `${this.#path}: the engine was closed`, { kind: 'failure' });
    if (this.#exchange) this.#stop(error);
    this.send('quit');
    this.#failure ??= error;
    const timer = setTimeout(() => this.#stop(error), QUIT_GRACE_MS);
    await this.#program.ended;
    clearTimeout(timer);
    clearTimeout(this.#deadline?.timer);
  }

  /** One timer serves every exchange, since making one for each shows in a profile. */
  #setDeadline(ms: number): void {
    if (this.#deadline?.ms === ms) return void this.#deadline.timer.refresh();
    clearTimeout(this.#deadline?.timer);
    const expire = (exchange: Exchange | undefined): void => {
      if (!exchange || exchange !== this.#exchange) return;
      this.#fail(
        'ENGINE_TIMEOUT',
        `did not answer "${lastLine(exchange.commands)}" within ${+(ms / 1000).toFixed(1)} s`,
      );
    };
    // If it was we who were stopped or busy, the answer is waiting to be read; it gets the chance.
    const timer = setTimeout(() => setTimeout(expire, 100, this.#exchange).unref(), ms).unref();
    this.#deadline = { timer, ms };
  }

  #read(text: string): void {
    if (this.#failure) return;
    // Each waking finds the caches cold, so lone `info` lines, which end no exchange, wait to be parsed together.
    const isLoneInfo = this.#atLineStart && isLoneSearchInfo(text);
    text = this.#unread += text;
    if (isLoneInfo && text.length < MAX_WAITING_INFO) return;
    this.#earlierOutput = this.#lastOutput;
    this.#lastOutput = text;
    if (this.#exchange?.skim?.(text)) {
      this.#exchange.resolve();
      this.#exchange = undefined;
      this.#unread = '';
      this.#atLineStart = true;
      return;
    }
    let start = 0;
    for (let end; (end = text.indexOf('\n', start)) >= 0; start = end + 1) {
      const exchange = this.#exchange;
      if (!exchange?.onLine(text.slice(start, end).trim())) continue;
      this.#exchange = undefined;
      exchange.resolve();
    }
    this.#unread = text.slice(start);
    this.#atLineStart = this.#unread === '';
    if (this.#unread.length > MAX_LINE_LENGTH) this.#fail('ENGINE_FLOOD', 'wrote a line of more than 1 MiB');
    this.#countOutput(start);
    if (!this.#exchange?.inBulk) return;
    this.#output.pause();
    setTimeout(() => this.#output.resume(), 1);
  }

  #countOutput(length: number): void {
    this.#outputLength += length;
    if (this.#outputLength > MAX_OUTPUT_PER_COMMAND) this.#fail('ENGINE_FLOOD', 'wrote over 64 MiB after one command');
  }

  #fail(code: ErrorCode, problem: string): void {
    if (this.#failure) return;
    const lines = `${(this.#earlierOutput + this.#lastOutput + this.#unread).slice(-2000)}\n${this.#errorOutput}`.split(
      '\n',
    );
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
    this.#exchange?.reject(this.#failure);
    this.#exchange = undefined;
    this.#program.kill();
  }
}

function notStarted(path: string, { code, message }: NodeJS.ErrnoException): IgnError {
  const causes: Record<string, string> = {
    ENOENT: 'no such program',
    EACCES: 'not an executable file',
    ENOEXEC: 'not a program for this system',
    // What Windows makes of the same.
    UNKNOWN: 'not a program for this system',
    EFTYPE: 'not a program for this system',
  };
  return new IgnError('ENGINE_NOT_STARTED', `${path}: ${causes[code ?? ''] ?? message}`);
}
