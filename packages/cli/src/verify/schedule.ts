// Plans a task for every claim, and shares a limited time among them.
import { usualMemoryLimit } from '@ign-train/play/internal';
import type { Manifest } from '@ign-train/provenance';
import type { Statement } from '@ign-train/provenance/internal';
import type { Brief } from './case.js';
import { CHECKS, outcomeOf } from './checks.js';
import type { Check, Outcome } from './findings.js';
import { TIME_RAN_OUT, type Replayer } from './replayer.js';

/** A task that was cut short starts afresh, which is worth it only with this much more time. */
const WORTH_ANOTHER_TRY = 1.5;

export interface Task {
  check: Check;
  subject: Statement;
  outcome?: Outcome;
  /** What it was last given. */
  milliseconds?: number;
}

/** A task has its outcome already where its statement cannot be tested, or fails on its face. */
export function planTasks(manifest: Manifest): Task[] {
  return CHECKS.flatMap((check) =>
    check.subjects(manifest).map((subject) => {
      try {
        check.screen?.(subject, manifest);
        return { check, subject };
      } catch (error) {
        return { check, subject, outcome: outcomeOf(error) };
      }
    }),
  );
}

const isCut = ({ outcome }: Task): boolean => outcome?.gaps?.some(({ why }) => why === 'time') === true;

/**
 * Each task gets an equal share of the time that is left, unless others build on it. One that was cut short is run again
 * if more is then to be had. Nothing is replayed from a submission whose files are broken.
 */
export async function runTasks(tasks: Task[], replayer: Replayer, brief: Brief, timeLimit = Infinity): Promise<void> {
  await replayer.start();
  const end = performance.now() + 1000 * timeLimit;
  const shareOf = ({ check }: Task, waiting: Task[]): number =>
    (end - performance.now()) / (check.comesFirst ? 1 : waiting.filter((task) => !task.check.comesFirst).length);
  async function attempt(task: Task, milliseconds: number): Promise<void> {
    const { check, subject } = task;
    const memory = brief.memoryLimit ?? check.memoryFor?.(subject) ?? usualMemoryLimit();
    const limits = { deadline: performance.now() + milliseconds, memory };
    task.milliseconds = milliseconds;
    task.outcome =
      milliseconds > 0 ? await replayer.run(CHECKS.indexOf(check), subject.id, limits) : { gaps: [TIME_RAN_OUT] };
  }

  const open = tasks.filter(({ outcome }) => !outcome);
  for (const [number, task] of open.entries()) {
    await attempt(task, shareOf(task, open.slice(number)));
    if (task.check.name === 'data' && task.outcome!.fault) return;
  }
  const cut = open.filter(isCut);
  for (const [number, task] of cut.entries()) {
    const milliseconds = shareOf(task, cut.slice(number));
    if (milliseconds > 0 && milliseconds > WORTH_ANOTHER_TRY * task.milliseconds!) await attempt(task, milliseconds);
  }
}
