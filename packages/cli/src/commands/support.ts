import { parseCount, type TaskOptions } from '@ign-train/base';
import { InvalidArgumentError, type Command } from 'commander';
import { ProgressDisplay } from './progress.js';

export interface Outcome {
  /** What `--json` prints. */
  result: unknown;
  /** What people read. */
  text: string;
  /** A negative verdict: exit code 1. */
  negative?: boolean;
}

/** Keeps text from files and engines from steering the terminal. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, '\ufffd');
}

/** Runs a command's work with progress, warnings and Ctrl-C wired up, and prints its outcome. */
export async function perform(
  command: Command,
  work: (task: Required<TaskOptions>) => Promise<Outcome>,
): Promise<void> {
  const display = new ProgressDisplay(process.stderr);
  const controller = new AbortController();
  // The first signal lets the work save itself; a second one ends the process.
  const stop = (): void => (controller.signal.aborted ? process.exit(3) : controller.abort());
  const signals = ['SIGINT', 'SIGTERM', 'SIGHUP'];
  for (const signal of signals) process.on(signal, stop);
  try {
    const { result, text, negative } = await work({
      signal: controller.signal,
      onProgress: (progress) => display.show(progress),
      onWarning: (message) => {
        display.clear();
        process.stderr.write(`warning: ${printable(message)}\n`);
      },
    });
    display.clear();
    process.stdout.write(`${command.optsWithGlobals().json ? JSON.stringify(result, null, 2) : printable(text)}\n`);
    if (negative) process.exitCode = 1;
  } finally {
    display.clear();
    for (const signal of signals) process.off(signal, stop);
  }
}

/** The subcommand group of this name, such as `data`, made on first use. */
export function group(program: Command, name: 'data' | 'net'): Command {
  const descriptions = { data: 'import, convert, inspect and sample training data', net: 'look into net files' };
  const examples = { data: 'data inspect games.binpack', net: 'net info net.nnue' };
  return (
    program.commands.find((other) => other.name() === name) ??
    program.command(name).description(descriptions[name]).addHelpText('after', example(examples[name]))
  );
}

/** Help text for `addHelpText('after', ...)`. */
export function example(...lines: string[]): string {
  return `\nExample:\n${lines.map((line) => `  ign-train ${line}`).join('\n')}`;
}

/** Parses a flag's value as a whole number from 0, written as people do (`500m`). */
export function count(text: string): number {
  try {
    return parseCount(text);
  } catch {
    throw new InvalidArgumentError('Expected a whole number such as 16384, 500m, 2.3b or 1e6.');
  }
}

export function positiveCount(text: string): number {
  if (count(text) < 1) throw new InvalidArgumentError('Expected 1 or more.');
  return count(text);
}

export function decimal(text: string): number {
  if (!text.trim() || !Number.isFinite(Number(text))) throw new InvalidArgumentError('Expected a number.');
  return Number(text);
}

/** Collects a flag that may be given several times. */
export function repeated(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

/** Labels and values in two aligned columns; undefined values are left out. */
export function fields(values: Record<string, unknown>): string {
  const entries = Object.entries(values).filter(([, value]) => value !== undefined);
  const width = Math.max(...entries.map(([label]) => label.length));
  const show = (value: unknown): string => (typeof value === 'object' ? JSON.stringify(value) : String(value));
  return entries.map(([label, value]) => `${label.padEnd(width)}  ${show(value)}`).join('\n');
}
