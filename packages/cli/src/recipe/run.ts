import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { withFolderLock, type TaskOptions, type TrainingResult } from '@ign-train/core';
import {
  checkNets,
  generateKeyFiles,
  loadPolicy,
  loadSigningKey,
  readManifest,
  tableRow,
  type CheckReport,
  type Hardware,
  type SigningKey,
  type TableRow,
} from '@ign-train/provenance';
import { familyOf } from '../train/families.js';
import { checkTrainOptions } from '../train/train.js';
import { checkGenerations, roundDataName, runGenerations, type GenerationsResult } from './generations.js';
import { namesOf, readRecipe } from './read.js';
import type { Recipe } from './schema.js';
import { dataStep, trainArguments, trainStep, type StepContext } from './steps.js';

/** `out`, `threads`, `key` and `hardware` take the place of the recipe's. */
export interface RunOptions extends TaskOptions {
  out?: string;
  threads?: number;
  key?: SigningKey;
  hardware?: Hardware;
  /** Of the recipe's key. */
  passphrase?: string;
}

/** With generations, this is about the last net that was promoted, or else the last candidate. */
export interface RunResult extends TrainingResult {
  /** Each data set's folder by its name. */
  data: Record<string, string>;
  row: TableRow;
  accepted: boolean;
  check: CheckReport;
  /** `rows` has the best net of each generation. */
  generations?: GenerationsResult & { rows: TableRow[] };
}

async function recipeKey({ key }: Recipe, out: string, passphrase?: string): Promise<SigningKey | undefined> {
  if (key !== 'throwaway') return key === undefined ? undefined : loadSigningKey(key, passphrase);
  const name = join(out, 'throwaway');
  if (!existsSync(`${name}.key`)) await generateKeyFiles(name);
  return loadSigningKey(`${name}.key`);
}

/** Makes the data, trains, writes and signs the net, and checks it. The same call resumes. */
export async function runRecipe(path: string, options: RunOptions = {}): Promise<RunResult> {
  const recipe = await readRecipe(path);
  const {
    out = recipe.out!,
    threads = recipe.threads,
    hardware = recipe.hardware,
    signal,
    onProgress,
    onWarning,
  } = options;
  // Whatever can be found wrong now should not wait for hours of data.
  const policy = await loadPolicy(recipe.check?.policy ?? 'ign');
  const { train, generations: plan } = recipe;
  if (plan) await checkGenerations(plan, train);
  const firstTrain = plan ? { ...train, data: [...namesOf(train.data), roundDataName(0)] } : train;
  const names = [...Object.keys(recipe.data), roundDataName(0)];
  await checkTrainOptions(trainArguments(firstTrain, Object.fromEntries(names.map((name) => [name, name]))));

  return withFolderLock(out, async () => {
    const key = options.key ?? (await recipeKey(recipe, out, options.passphrase));
    const { game } = familyOf(recipe.train.arch);
    const context: StepContext = { out, game, threads, signing: { key, hardware }, signal, onProgress, onWarning };
    const data: Record<string, string> = {};
    for (const [name, step] of Object.entries(recipe.data)) data[name] = await dataStep(name, step, context);
    const ran = plan && (await runGenerations(plan, train, data, { ...context, cwd: dirname(path) }));
    const promoted = ran?.rounds.filter(({ match }) => match.passed) ?? [];
    const trained = promoted.at(-1) ?? ran?.rounds.at(-1) ?? (await trainStep(train, data, context));
    const trust = [recipe.check?.trust ?? [], key?.id ?? []].flat();
    const check = await checkNets([trained.net], { policy, trust, signal });
    const rowOf = async ({ net }: TrainingResult): Promise<TableRow> => tableRow(await readManifest(net));
    const generations = ran && { ...ran, rows: await Promise.all(promoted.map(rowOf)) };
    return { ...trained, data, row: await rowOf(trained), accepted: check.accepted, check, generations };
  });
}
