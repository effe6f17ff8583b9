import { join } from 'node:path';
import { option } from '@ign-train/base/internal';
import { summaryFields } from '@ign-train/play/internal';
import { formatReport } from '@ign-train/provenance';
import { formatTable } from '@ign-train/provenance/internal';
import { init } from '../init/init.js';
import { reportOptions } from '../report/report.js';
import { ACTION_SUBMODULE, initOptions, runOptions } from '../options/project.js';
import { planRecipe, type RecipePlan } from '../recipe/dry-run.js';
import { runRecipe, type RunResult } from '../recipe/run.js';
import { report } from '../report/readers.js';
import { command } from './command.js';
import { describePlan } from './plan-text.js';
import { fields } from './text.js';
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

function describeRun(result: RunResult): string {
  const parts = result.generations
    ? describeGenerations(result.generations)
    : [describeTraining(result), result.name, formatTable([result.row]).trimEnd()];
  return [...parts, `report: ${result.report}`, formatReport(result.check)].join('\n\n');
}

export const projectCommands = [
  command({
    name: 'init',
    summary: 'write a commented recipe, a policy and a CI workflow; files that exist are kept',
    examples: ['my-engine --engine-name MyEngine', 'my-edax --game reversi'],
    options: initOptions,
    call: ({ dir, ...options }) => init(dir, options),
    text: ({ written, kept }, { dir, action }) =>
      [
        ...written.map((path) => `wrote ${path}`),
        ...kept.map((path) => `kept ${path}, which exists`),
        ...(action === ACTION_SUBMODULE ? [`the workflow needs ign-train as a git submodule at ${action}`] : []),
        `next: ign-train run ${join(dir, 'recipe.yaml')}`,
      ].join('\n'),
  }),
  command({
    name: 'run',
    summary: 'make the data, train, sign and check, as a recipe says; run it again to resume',
    notes: "--out, --threads, --device, --key and --hardware take the place of the recipe's keys.",
    examples: ['recipe.yaml --dry-run', 'recipe.yaml'],
    options: {
      ...runOptions,
      dryRun: option.toggle('only show the steps, their time and disk space, and the verdict on the planned sources'),
    },
    usesKernels: () => true,
    call: ({ recipe, dryRun, ...options }): Promise<RecipePlan | RunResult> =>
      (dryRun ? planRecipe : runRecipe)(recipe, options),
    text: (result) => ('steps' in result ? describePlan(result) : describeRun(result)),
    fails: (result) => !result.accepted || ('generations' in result && result.generations?.best === null),
  }),
  command({
    name: 'report',
    summary: 'write one self-contained HTML page about a run, or one that compares several',
    examples: ['out/igel', 'out/small out/large --out sizes.html'],
    options: reportOptions,
    call: ({ folders, ...options }) => report(folders, options),
    text: (result) => `wrote ${result.report}`,
  }),
];
