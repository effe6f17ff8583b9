import { formatReport, formatTable } from '@ign-train/provenance';
import type { Command } from 'commander';
import { runRecipe } from '../recipe/run.js';
import { signingFrom, withSigning, type SigningFlags } from './signing.js';
import { example, perform, positiveCount } from './support.js';
import { describeTraining } from './train.js';

export function addRun(program: Command): void {
  withSigning(program.command('run'))
    .description('make the data, train, sign and check, as a recipe says; run it again to resume')
    .argument('<recipe>', 'a YAML or JSON file')
    .option('--out <folder>', "where the results go, instead of the recipe's folder for them")
    .option('--threads <n>', 'default: one for each core', positiveCount)
    .addHelpText('after', example('run examples/igel.yaml'))
    .action((recipe: string, flags: SigningFlags & { out?: string; threads?: number }, command: Command) =>
      perform(command, async (task) => {
        const passphrase = process.env.IGN_TRAIN_PASSPHRASE;
        const signing = await signingFrom(flags);
        const result = await runRecipe(recipe, {
          out: flags.out,
          threads: flags.threads,
          ...signing,
          ...task,
          passphrase,
        });
        const text = [
          describeTraining(result),
          result.name,
          formatTable([result.row]).trimEnd(),
          formatReport(result.check),
        ].join('\n\n');
        return { result, text, negative: !result.accepted };
      }),
    );
}
