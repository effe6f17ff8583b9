import { rm } from 'node:fs/promises';
import { dirname } from 'node:path';
import { IgnError } from '@ign-train/base';
import { type TaskOptions, settle, withFolderLock, type OptionsOf } from '@ign-train/base/internal';
import type { TrainingResult } from '@ign-train/core/internal';
import { nnueFamily } from '@ign-train/nnue/internal';
import {
  checkNets,
  loadPolicy,
  loadSigningKey,
  readManifest,
  type CheckReport,
  type Policy,
  type SigningKey,
} from '@ign-train/provenance';
import { type TableRow, checkOptions, tableRow } from '@ign-train/provenance/internal';
import { reportPath } from '../report/report.js';
import { verdictPath, writeVerdict } from '../report/gather.js';
import { runOptions } from '../options/project.js';
import { reporter } from '../report/readers.js';
import { familyOf } from '../train/families.js';
import { checkTrainOptions } from '../train/train.js';
import {
  checkGenerations,
  copyBest,
  roundDataName,
  runGenerations,
  withFirstNet,
  type GenerationsResult,
} from './generations.js';
import { permuteStep } from './permute-step.js';
import { namesOf, readRecipe } from './read.js';
import type { Recipe } from './schema.js';
import { dataStep, trainArguments, trainStep, type StepContext } from './steps.js';
import { findThrowawayKey, throwawayKey } from './throwaway-key.js';

export interface RunOptions extends OptionsOf<typeof runOptions, 'recipe'>, TaskOptions {}

/** With generations, this is about the last net that was promoted, or else the last candidate. */
export interface RunResult extends TrainingResult {
  /** Each data set's folder by its name. */
  data: Record<string, string>;
  row: TableRow;
  accepted: boolean;
  check: CheckReport;
  /** The path of the HTML page about the run. */
  report: string;
  /** `rows` has the best net of each generation. */
  generations?: GenerationsResult & { rows: TableRow[] };
}

interface PreparedRun {
  recipe: Recipe;
  policy: Policy;
  /** It lacks the recipe's own key. */
  context: StepContext;
}

/** The recipe's key, unless it is a throwaway one that has yet to be made. */
export async function existingKey({ key }: Recipe, out: string, passphrase?: string): Promise<SigningKey | undefined> {
  if (key === 'throwaway') return findThrowawayKey(out);
  return key === undefined ? undefined : loadSigningKey(key, passphrase);
}

const recipeKey = (recipe: Recipe, out: string, passphrase?: string): Promise<SigningKey | undefined> =>
  recipe.key === 'throwaway' ? throwawayKey(out) : existingKey(recipe, out, passphrase);

/** Whatever can be found wrong now should not wait for hours of data. */
export async function prepareRun(path: string, given: RunOptions): Promise<PreparedRun> {
  const options = await settle(runOptions, { ...given, recipe: path });
  const written = await readRecipe(path);
  const { device } = options;
  const recipe = device === undefined ? written : { ...written, train: { ...written.train, device } };
  const { out = recipe.out, threads = recipe.threads, signal, onProgress, onWarning } = options;
  const policy = await loadPolicy((recipe.check?.policy ?? checkOptions.policy.default) as string);
  const { train, generations: plan } = recipe;
  if (plan) await checkGenerations(plan, train);
  const firstTrain = plan ? { ...train, data: [...namesOf(train.data), roundDataName(0)] } : train;
  const names = [...Object.keys(recipe.data), roundDataName(0)];
  const folders = Object.fromEntries(names.map((name) => [name, name]));
  await checkTrainOptions({ ...trainArguments(firstTrain, folders), threads, onWarning });
  const { game } = familyOf(train.arch);
  if (recipe.permute && familyOf(train.arch) !== nnueFamily)
    throw new IgnError('BAD_DOCUMENT', `${path}: "permute" is only for an NNUE net`);
  const signing = { key: options.signing?.key, hardware: options.signing?.hardware ?? recipe.hardware };
  return { recipe, policy, context: { out, game, threads, signing, signal, onProgress, onWarning } };
}

async function runSteps(path: string, { recipe, policy, context }: PreparedRun): Promise<RunResult> {
  const { train, generations } = recipe;
  const { out, signing, signal } = context;
  const plan = generations && (await withFirstNet(generations, train, context));
  const data: Record<string, string> = {};
  for (const [name, step] of Object.entries(recipe.data)) data[name] = await dataStep(name, step, context, data);
  const ran = plan && (await runGenerations(plan, train, data, { ...context, cwd: dirname(path) }));
  const promoted = ran?.filter(({ match }) => match.passed) ?? [];
  const last = promoted.at(-1) ?? ran?.at(-1) ?? (await trainStep(train, data, context));
  const latestData = ran?.at(-1)!.data ?? data[namesOf(train.stages?.at(-1)!.data ?? train.data)[0]];
  const trained = await permuteStep(last, latestData, recipe.permute, context);
  const best = promoted.length > 0 ? await copyBest(trained, ran!, context) : null;
  const trust = [recipe.check?.trust ?? [], signing.key?.id ?? []].flat();
  const check = await checkNets([trained.net], { ...recipe.check, policy, trust, signal });
  await writeVerdict(out, check);
  const rowOf = async ({ net }: TrainingResult): Promise<TableRow> => tableRow(await readManifest(net));
  const rounds = ran && { rounds: ran, best, rows: await Promise.all(promoted.map(rowOf)) };
  const row = await rowOf(trained);
  return { ...trained, data, row, accepted: check.accepted, check, report: reportPath(out), generations: rounds };
}

/** Makes the data, trains, writes and signs the net, and checks it. The same call resumes. */
export async function runRecipe(path: string, options: RunOptions = {}): Promise<RunResult> {
  const { recipe, policy, context } = await prepareRun(path, options);
  return withFolderLock(context.out, async () => {
    context.signing.key ??= await recipeKey(recipe, context.out, options.passphrase);
    await rm(verdictPath(context.out), { force: true });
    return reporter.live(context.out, context, (onProgress) =>
      runSteps(path, { recipe, policy, context: { ...context, onProgress } }),
    );
  });
}
