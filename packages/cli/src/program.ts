import { toIgnError } from '@ign-train/base';
import { Command, CommanderError } from 'commander';
import { addAttest } from './commands/attest.js';
import { addAudit } from './commands/audit.js';
import { addCheck } from './commands/check.js';
import { addData } from './commands/data.js';
import { addEngine } from './commands/engine.js';
import { addGenerate, addRescore } from './commands/generate.js';
import { addKeygen, addSign } from './commands/keys.js';
import { addLineage } from './commands/lineage.js';
import { addLadder, addMatch } from './commands/match.js';
import { example, printable } from './commands/support.js';
import { addDeclare, addTable } from './commands/table.js';
import { addExport, addNet } from './commands/net.js';
import { addBench, addReproduce, addTrain } from './commands/train.js';
import { addInit } from './commands/init.js';
import { addPlay } from './commands/play.js';
import { addReport } from './commands/report.js';
import { addRun } from './commands/run.js';
import { addSimilarity } from './commands/similarity.js';
import { addWorker } from './commands/worker.js';
import { version } from './version.js';

/** Each entry adds its commands, in the order of the help. */
const commands: ((program: Command) => void)[] = [
  addInit,
  addRun,
  addReport,
  addData,
  addKeygen,
  addGenerate,
  addWorker,
  addRescore,
  addTrain,
  addExport,
  addNet,
  addSign,
  addCheck,
  addLineage,
  addTable,
  addDeclare,
  addAttest,
  addAudit,
  addReproduce,
  addSimilarity,
  addMatch,
  addLadder,
  addEngine,
  addPlay,
  addBench,
];

export function createProgram(): Command {
  const program = new Command('ign-train')
    .description('Train evaluation nets for game engines on a CPU, and sign where they came from.')
    .version(version)
    .option('--json', 'print the result as one JSON value')
    .configureHelp({ showGlobalOptions: true })
    .exitOverride();
  for (const add of commands) add(program);
  program.addHelpText('after', example('init my-net', 'run my-net/recipe.yaml'));
  return program;
}

export async function main(args: string[]): Promise<void> {
  try {
    await createProgram().parseAsync(args, { from: 'user' });
  } catch (thrown) {
    if (thrown instanceof CommanderError) {
      process.exitCode = thrown.exitCode === 0 ? 0 : 2;
      return;
    }
    const error = toIgnError(thrown);
    process.stderr.write(`error: ${printable(error.message)} [${error.code}]\n`);
    if (process.env.IGN_TRAIN_DEBUG) process.stderr.write(`${((error.cause ?? error) as Error).stack}\n`);
    process.exitCode = error.kind === 'input' ? 2 : 3;
  }
}
