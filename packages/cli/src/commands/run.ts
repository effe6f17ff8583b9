import { formatReport } from '@ign-train/provenance';
import { formatTable } from '@ign-train/provenance/internal';
import type { Command } from 'commander';
import { planRecipe } from '../recipe/dry-run.js';
import { runRecipe, type RunResult } from '../recipe/run.js';
import { summaryFields } from './match.js';
import { describePlan } from './plan-text.js';
import { signingFrom, withSigning, type SigningFlags } from './signing.js';
import { example, fields, perform, positiveCount } from './support.js';
import { describeTraining } from './train.js';

function describeGenerations({ rounds, best, rows }: NonNullable<RunResult['generations']>): string[] {
  const matches = rounds.map(({ name, net, match }) =>
    fields({
      candidate: name,
      against: match.second.name,
      ...summaryFields(match),
      promoted: match.passed ? 'yes' : 'no',
      net,
    }),
  );
  return [...matches, ...(best ? [formatTable(rows).trimEnd(), `best net: ${best}`] : ['no candidate was promoted'])];
}

export function addRun(program: Command): void {
  withSigning(program.command('run'))
    .description('make the data, train, sign and check, as a recipe says; run it again to resume')
    .argument('<recipe>', 'a YAML or JSON file')
    .option('--out <folder>', "where the results go, instead of the recipe's folder for them")
    .option('--threads <n>', 'default: one for each core', positiveCount)
    .option('--dry-run', 'only show the steps, their time and disk space, and the verdict on the planned sources')
    .addHelpText('after', example('run recipe.yaml --dry-run', 'run recipe.yaml'))
    .action(
      (recipe: string, flags: SigningFlags & { out?: string; threads?: number; dryRun?: boolean }, command: Command) =>
        perform(command, async (task) => {
          const passphrase = process.env.IGN_TRAIN_PASSPHRASE;
          const signing = await signingFrom(flags);
          const options = { out: flags.out, threads: flags.threads, ...signing, ...task, passphrase };
          if (flags.dryRun) {
            const plan = await planRecipe(recipe, options);
            return { result: plan, text: describePlan(plan), negative: !plan.accepted };
          }
          const result = await runRecipe(recipe, options);
          const { generations } = result;
          const parts = generations
            ? describeGenerations(generations)
            : [describeTraining(result), result.name, formatTable([result.row]).trimEnd()];
          const text = [...parts, `report: ${result.report}`, formatReport(result.check)].join('\n\n');
          return { result, text, negative: !result.accepted || generations?.best === null };
        }),
    );
}
