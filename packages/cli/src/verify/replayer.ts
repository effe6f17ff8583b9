// Runs checks in a child process. Nothing in it has to cooperate: at a limit it is killed, with its engines.
import { once } from 'node:events';
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { IgnError } from '@ign-train/base';
import { type Progress, type TaskOptions } from '@ign-train/base/internal';
import { launch, usualMemoryLimit } from '@ign-train/play/internal';
import { environmentWithoutKeys } from '@ign-train/provenance/internal';
import { noKnowledge, type Brief, type Knowledge } from './case.js';
import type { Gap, Outcome } from './findings.js';
import { memoryOfTree } from './process-memory.js';

const WATCH_MS = 25;

export interface Order {
  /** Its number in `CHECKS`, and the id of its statement. */
  check: number;
  subject: string;
  brief: Brief;
  known: Knowledge;
}

export interface Reply {
  memory?: number;
  progress?: Progress;
  ended?: { outcome: Outcome; known: Knowledge };
  error?: Pick<IgnError, 'code' | 'message' | 'kind'>;
}

export interface Limits {
  /** By `performance.now`. */
  deadline: number;
  /** In bytes, beyond what the process holds at the start. */
  memory: number;
}

export const TIME_RAN_OUT: Gap = { why: 'time', reason: 'the time ran out' };

function lackOfTime(last: Progress | undefined, since: number): Gap {
  if (!last?.total || !last.done) return TIME_RAN_OUT;
  const { task, done, total } = last;
  const seconds = Math.ceil((((performance.now() - since) / 1000) * total) / done);
  return { why: 'time', reason: `the time ran out at ${Math.floor((100 * done) / total)}% of ${task}`, seconds };
}

export class Replayer {
  known = noKnowledge();
  #process?: ReturnType<typeof launch>;
  /** What the child last said that it holds. */
  #reported = 0;

  constructor(
    private readonly script: URL,
    private readonly brief: Brief,
    private readonly task: TaskOptions,
  ) {}

  async start(): Promise<void> {
    if (this.#process) return;
    const { scratch, memoryLimit = usualMemoryLimit() } = this.brief;
    // An engine may read files of fixed names where it starts, and the verifier may stand in the submission.
    const cwd = join(scratch, 'empty');
    await mkdir(cwd, { recursive: true });
    const heap = `--max-old-space-size=${Math.ceil((2 * memoryLimit) / 2 ** 20) + 256}`;
    const started = launch(process.execPath, [heap, fileURLToPath(this.script)], {
      cwd,
      env: { ...environmentWithoutKeys(), TMPDIR: scratch, TEMP: scratch, TMP: scratch },
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
      serialization: 'advanced',
    });
    this.#process = started;
    started.child.on('message', ({ memory }: Reply) => (this.#reported = memory ?? this.#reported));
    const isReady = await Promise.race([once(started.child, 'message').then(Boolean), started.ended.then(() => false)]);
    if (!isReady) throw new IgnError('UNEXPECTED', 'the process for replays did not start', { kind: 'failure' });
  }

  async stop(): Promise<void> {
    const running = this.#process;
    this.#process = undefined;
    running?.kill();
    await running?.ended;
  }

  async run(check: number, subject: string, limits: Limits): Promise<Outcome> {
    await this.start();
    const { child, ended } = this.#process!;
    const { signal, onProgress } = this.task;
    const held = (): number => memoryOfTree(child.pid!) || this.#reported;
    const ceiling = held() + limits.memory;
    const size = `${Math.round(limits.memory / 1e6)}MB`;
    const lackOfRoom: Gap = {
      why: 'room',
      reason: `it takes more than ${size} of memory; allow more with --memory-limit`,
    };
    let last: Progress | undefined;
    let since = 0;
    let watch: NodeJS.Timeout | undefined;
    let listen!: (reply: Reply) => void;
    let hasEnded = false;
    try {
      return await new Promise<Outcome>((resolve, reject) => {
        listen = ({ progress, ended, error }) => {
          if (error) reject(new IgnError(error.code, error.message, error));
          if (progress) {
            if (progress.task !== last?.task) since = performance.now();
            onProgress?.((last = progress));
          }
          if (!ended) return;
          hasEnded = true;
          this.known = ended.known;
          resolve(ended.outcome);
        };
        watch = setInterval(() => {
          if (signal?.aborted) reject(signal.reason);
          else if (performance.now() > limits.deadline) resolve({ gaps: [lackOfTime(last, since)] });
          else if (held() > ceiling) resolve({ gaps: [lackOfRoom] });
        }, WATCH_MS);
        // Only a system that is out of memory kills without a word.
        const crash = (): Outcome =>
          child.signalCode === 'SIGKILL'
            ? { gaps: [lackOfRoom] }
            : { fault: `its replay crashed (${child.signalCode ?? child.exitCode})` };
        void ended.then(() => resolve(crash()));
        child
          .on('message', listen)
          .send({ check, subject, brief: this.brief, known: this.known } satisfies Order, () => {});
      });
    } finally {
      clearInterval(watch);
      child.off('message', listen);
      if (!hasEnded) await this.stop();
    }
  }
}
