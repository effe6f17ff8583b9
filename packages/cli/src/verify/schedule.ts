// Runs the tasks, and shares a limited time among them.
import { toIgnError, type ErrorCode, type Progress, type TaskOptions } from '@ign-train/base';
import { cannotTest, differs, type Allowance, type Outcome, type Task } from './findings.js';

/** A timer takes no more. */
const MAX_TIMER_MS = 2 ** 31 - 1;

/** These say that a statement or its data is not what the step would have written. Any other fault may be the verifier's. */
const FALSE_CLAIMS: ErrorCode[] = [
  ...([
    'BAD_ARGUMENT',
    'BAD_COUNT',
    'BAD_SETTING',
    'BAD_PARAMETER',
    'BAD_SQL',
    'BAD_RECORD',
    'BAD_INDEX',
    'BAD_SHARD',
  ] as const),
  ...(['SHARD_CHANGED', 'NO_POSITIONS', 'EMPTY_REPLAY', 'OTHER_RUN', 'WRONG_GAME', 'NOT_REPLAYABLE'] as const),
];

async function attempt(
  { run }: Task,
  seconds: number,
  { signal, onProgress, onWarning }: TaskOptions,
): Promise<Outcome> {
  if (typeof run !== 'function') return run;
  const timer = new AbortController();
  const alarm = 1000 * seconds > MAX_TIMER_MS ? undefined : setTimeout(() => timer.abort(), 1000 * seconds);
  const start = performance.now();
  let last: Progress = { task: '', done: 0 };
  const allowance: Allowance = {
    signal: AbortSignal.any([timer.signal, ...(signal ? [signal] : [])]),
    onProgress(progress) {
      last = progress;
      onProgress?.(progress);
    },
    onWarning,
    isTimeUp: () => timer.signal.aborted && !signal?.aborted,
    secondsFor: (done, left) =>
      done > 0 ? Math.ceil(((performance.now() - start) / 1000) * (left / done)) : undefined,
  };
  try {
    return await run(allowance);
  } catch (thrown) {
    signal?.throwIfAborted();
    const { code, message } = toIgnError(thrown);
    if (!timer.signal.aborted) return FALSE_CLAIMS.includes(code) ? differs(message) : cannotTest(message);
    return {
      untested: [{ reason: 'the time ran out', seconds: allowance.secondsFor(last.done, last.total ?? last.done) }],
      isCut: true,
    };
  } finally {
    clearTimeout(alarm);
  }
}

/** Every task gets an equal share of the time that is left. One that was cut short is run again if more is then to be had. */
export async function runTasks(tasks: Task[], options: TaskOptions & { timeLimit?: number }): Promise<Outcome[]> {
  const end = performance.now() + 1000 * (options.timeLimit ?? Infinity);
  const shareAmong = (count: number): number => Math.max(0, end - performance.now()) / 1000 / count;
  const takesTime = ({ run }: Task): boolean => typeof run === 'function';
  const tried: { task: Task; outcome: Outcome; seconds: number }[] = [];
  for (const [number, task] of tasks.entries()) {
    const seconds = shareAmong(tasks.slice(number).filter(takesTime).length || 1);
    const isTooLate = seconds === 0 && takesTime(task);
    tried.push({
      task,
      seconds,
      outcome: isTooLate ? cannotTest('the time ran out') : await attempt(task, seconds, options),
    });
  }
  const cut = tried.filter(({ outcome }) => outcome.isCut && outcome.tested?.passed !== false);
  for (const [number, earlier] of cut.entries()) {
    const seconds = shareAmong(cut.length - number);
    if (seconds > 1.5 * earlier.seconds) earlier.outcome = await attempt(earlier.task, seconds, options);
  }
  return tried.map(({ outcome }) => outcome);
}
