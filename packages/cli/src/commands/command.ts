// What a command is, and how one is run.
import { IgnError } from '@ign-train/base';
import {
  type TaskOptions,
  leavesOf,
  nest,
  settle,
  valueAt,
  type Filled,
  type Leaf,
  type Options,
  type OptionsOf,
} from '@ign-train/base/internal';
import { chooseBackend } from '@ign-train/kernels/internal';
import { ProgressDisplay } from './progress.js';
import { printable } from './text.js';

export interface CommandSpec<Schema extends Options = Options, Result = unknown> {
  /** With its group, if it has one: `data import`. */
  name: string;
  summary: string;
  /** More help, below the options. */
  notes?: string;
  /** Each without the command's name. */
  examples: string[];
  options: Schema;
  /** It talks on standard input and output, and has nothing to save on Ctrl-C. */
  interactive?: boolean;
  /** After Ctrl-C, the same command carries on. */
  resumes?: boolean | ((typed: (key: string) => unknown) => boolean);
  /** Whether its speed rests on the kernels. A wrong backend or the slow fallback is then the first thing that it says. */
  usesKernels?(typed: (key: string) => unknown): boolean;
  call(options: OptionsOf<Schema> & Filled<Schema> & Required<TaskOptions>, output: { json: boolean }): Promise<Result>;
  /** What people read. Without this, the command prints no result. */
  text?(result: Result, options: OptionsOf<Schema> & Filled<Schema>): string;
  /** What `--json` prints, if not the result itself. */
  json?(result: Result): unknown;
  /** Whether the result is a negative verdict: exit code 1, unless this gives another. */
  fails?(result: Result, options: OptionsOf<Schema>): boolean | number | undefined;
}

export function command<Schema extends Options, Result>(spec: CommandSpec<Schema, Result>): CommandSpec {
  return spec as never;
}

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'];

const asTyped = ({ option, flag, key }: Leaf): string => (option.argument || !flag ? key : `--${flag}`);

/** The library's options. A key is loaded here, before any work, so that a wrong one costs no time. */
async function optionsOf(schema: Options, typed: (leaf: Leaf) => unknown, task: TaskOptions): Promise<never> {
  const flags = new Map<string, unknown>();
  const variables = new Map<string, unknown>();
  for (const leaf of leavesOf(schema)) {
    const { env = '', load } = leaf.option;
    const [source, value] =
      typed(leaf) === undefined ? [variables, process.env[env] || undefined] : [flags, typed(leaf)];
    source.set(String(leaf.place), load ? (value ? await load(String(value)) : undefined) : value);
  }
  const given = nest(schema, ({ place }) => flags.get(String(place)));
  const options: object = await settle(schema, { ...given, ...task } as never, asTyped);
  // A variable is set for all commands, so it earns no warning where it has no effect.
  return {
    ...options,
    ...nest(schema, ({ place }) => variables.get(String(place)) ?? valueAt(options, place)),
  } as never;
}

/** Runs a command with progress, warnings and Ctrl-C wired up, and prints its result. */
export async function perform(spec: CommandSpec, typed: (leaf: Leaf) => unknown, json: boolean): Promise<void> {
  const display = new ProgressDisplay(process.stderr);
  const controller = new AbortController();
  // The first signal lets the work save itself, and a second ends the process. A closing terminal sends two by itself.
  const stop = (signal: string): void =>
    controller.signal.aborted && signal !== 'SIGHUP' ? process.exit(3) : controller.abort();
  for (const signal of spec.interactive ? [] : SIGNALS) process.on(signal, stop);
  const warn = (message: string): void => {
    display.clear();
    process.stderr.write(`warning: ${printable(message)}\n`);
  };
  const typedAs = (key: string): unknown =>
    leavesOf(spec.options)
      .filter((leaf) => leaf.key === key)
      .map(typed)[0];
  const resumes = typeof spec.resumes === 'function' ? spec.resumes(typedAs) : spec.resumes;
  let fallback: string | undefined;
  try {
    if (spec.usesKernels?.(typedAs)) chooseBackend({ onWarning: (message) => warn((fallback = message)) });
    const options = await optionsOf(spec.options, typed, {
      signal: controller.signal,
      onProgress: (progress) => display.show(progress),
      onWarning: (message) => void (message === fallback || warn(message)),
    });
    const result = await spec.call(options, { json });
    display.clear();
    const failure = spec.fails?.(result, options);
    if (failure) process.exitCode = Number(failure);
    if (!spec.text) return;
    const output = json
      ? JSON.stringify(spec.json?.(result) ?? result, null, 2)
      : printable(spec.text(result, options));
    process.stdout.write(`${output}\n`);
  } catch (error) {
    if (!resumes || error !== controller.signal.reason) throw error;
    throw new IgnError('ABORTED', 'interrupted; run the same command to resume', { kind: 'failure' });
  } finally {
    display.clear();
    for (const signal of SIGNALS) process.off(signal, stop);
  }
}
