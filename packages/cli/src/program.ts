import { toIgnError } from '@ign-train/base/internal';
import { Command, CommanderError } from 'commander';
import type { CommandSpec } from './commands/command.js';
import { dataCommands } from './commands/data.js';
import { devicesCommand } from './commands/devices.js';
import { commandOf, examplesText } from './commands/flags.js';
import { generateCommands } from './commands/generate.js';
import { matchCommands } from './commands/match.js';
import { netCommands } from './commands/net.js';
import { projectCommands } from './commands/project.js';
import { provenanceCommands } from './commands/provenance.js';
import { terminalCommands } from './commands/terminal.js';
import { printable } from './commands/text.js';
import { trainCommands } from './commands/train.js';
import { version } from './version.js';

/** In the order of the help. */
export const commands: CommandSpec[] = [
  ...projectCommands,
  ...dataCommands,
  ...generateCommands,
  ...trainCommands,
  devicesCommand,
  ...netCommands,
  ...provenanceCommands,
  ...matchCommands,
  ...terminalCommands,
];

const groups: Record<string, [summary: string, example: string]> = {
  data: ['import, convert, inspect and sample training data', 'data inspect games.binpack'],
  net: ['look into net files', 'net info net.nnue'],
};

function groupOf(program: Command, name: string): Command {
  const [summary, example] = groups[name];
  const made = program.commands.find((other) => other.name() === name);
  return (
    made ??
    program
      .command(name)
      .description(summary)
      .addHelpText('after', examplesText([example]))
  );
}

export function createProgram(specs = commands): Command {
  const program = new Command('ign-train')
    .description('Train evaluation nets for game engines on a CPU, and sign where they came from.')
    .version(version)
    .option('--json', 'print the result as one JSON value')
    .configureHelp({ showGlobalOptions: true })
    .addHelpText('after', examplesText(['init my-net', 'run my-net/recipe.yaml']))
    .exitOverride();
  for (const spec of specs) {
    const parent = spec.name.includes(' ') ? groupOf(program, spec.name.split(' ')[0]) : program;
    parent.addCommand(commandOf(spec, parent));
  }
  return program;
}

export function reportError(thrown: unknown, place?: string): void {
  const error = toIgnError(thrown, place);
  process.stderr.write(`error: ${printable(error.message)} [${error.code}]\n`);
  if (process.env.IGN_TRAIN_DEBUG) process.stderr.write(`${((error.cause ?? error) as Error).stack}\n`);
  process.exitCode = error.kind === 'input' ? 2 : 3;
}

export async function main(args: string[]): Promise<void> {
  try {
    await createProgram().parseAsync(args, { from: 'user' });
  } catch (thrown) {
    if (thrown instanceof CommanderError) process.exitCode = thrown.exitCode === 0 ? 0 : 2;
    else reportError(thrown);
  }
}
