// Generate with the best net so far, train, play the candidate against it, and promote on a pass. Every step finds its
// own finished work, so a run resumes by going through the rounds again, and keeps no state of its own.
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { extname, join } from 'node:path';
import { IgnError } from '@ign-train/base';
import { settle, sha256File, writeAtomic, writeOutput } from '@ign-train/base/internal';
import type { TrainingResult } from '@ign-train/core/internal';
import { type EngineChoice, buildEngine, BUILTIN, checkMatchOptions, readLabelChoice } from '@ign-train/play/internal';
import { manifestPath, MANIFEST_SUFFIX } from '@ign-train/provenance/internal';
import { gameNamed, refuseStray } from '../games.js';
import { archName, familyOf } from '../train/families.js';
import { randomNet } from '../train/random-net.js';
import { matchStep, type Promotion } from './match-step.js';
import { namesOf } from './read.js';
import { generationsKeys, RANDOM_NET, type Generations, type TrainStep } from './schema.js';
import { dataStep, stepFolder, trainStep, type StepContext } from './steps.js';

export interface Round extends TrainingResult {
  /** The folder of the data that this round generated. */
  data: string;
  /** The folder of its new labels or neighbours, with `rescore`. */
  rescored?: string;
  match: Promotion;
}

export interface GenerationsResult {
  rounds: Round[];
  /** A copy of the last net that was promoted, with its manifest beside it; null if none was. */
  best: string | null;
}

/** The name under which the generated data joins the recipe's own. No name of a user's begins so. */
export const roundDataName = (round: number): string => `#${round}`;

/** Several sections have a depth or a seed, so an error must say whose it is about. */
async function inSection(name: string, check: () => unknown): Promise<void> {
  try {
    await check();
  } catch (error) {
    throw error instanceof IgnError ? new IgnError(error.code, `generations.${name}: ${error.message}`) : error;
  }
}

/** Finds what can be found wrong before the first round, which may take days. */
export async function checkGenerations(plan: Generations, train: TrainStep): Promise<void> {
  const refuse = (cause: string): never => {
    throw new IgnError('BAD_DOCUMENT', `generations: ${cause}`);
  };
  if (plan.build && !plan.teacher && !plan.net) refuse('"build" needs a "teacher" or a "net" to begin with');
  if (plan.match.sprt && plan.match.minElo !== undefined) refuse('"match" takes "sprt" or "minElo", not both');
  if (train.generation !== undefined) refuse('nets are named by "name" and "first", so leave out "train.generation"');
  if (train.stages?.some((stage) => stage.data)) refuse('stages cannot name their own data');
  if (typeof train.data === 'object' && !Array.isArray(train.data)) refuse('"train.data" cannot have weights');
  const game = gameNamed(familyOf(train.arch).game);
  await inSection('generate', () => {
    refuseStray(game, 'generate', plan.generate);
    game.generateSettings(plan.generate, { hasBook: plan.generate.book !== undefined });
  });
  await inSection('rescore', () => plan.rescore && readLabelChoice(game, plan.rescore));
  await inSection('match', () => {
    refuseStray(game, 'match', plan.match);
    return checkMatchOptions(game, plan.match);
  });
  // Which options the built-in engine takes depends on its net, and the first round checks them at once.
  const options = plan.engine === BUILTIN && plan.net ? undefined : plan.options;
  if (!plan.build) await game.openEngine({ engine: plan.engine, options, timeout: plan.timeout });
}

/** The plan with `net: random` replaced by a file of untrained weights. */
export async function withFirstNet(plan: Generations, train: TrainStep, context: StepContext): Promise<Generations> {
  if (plan.net !== RANDOM_NET) return plan;
  const given = { arch: train.arch, seed: train.seed as number | undefined };
  const net = join(
    stepFolder(context, RANDOM_NET, { ...given, arch: await archName(train.arch) }),
    RANDOM_NET + familyOf(train.arch).extension(train.arch),
  );
  if (!existsSync(manifestPath(net))) await randomNet({ ...given, out: net, signing: context.signing });
  return { ...plan, net };
}

/** `folders` has the recipe's own data sets by name, and `cwd` is where the build command runs. */
export async function runGenerations(
  plan: Generations,
  train: TrainStep,
  folders: Record<string, string>,
  context: StepContext & { cwd: string },
): Promise<Round[]> {
  const { name, first, keepData = Infinity, fromBest, engine, options, timeout } = await settle(generationsKeys, plan);
  async function engineWith(net: string, task: StepContext): Promise<EngineChoice & { net: string }> {
    // A net of this run has a manifest, which gives its architecture.
    const choice = { arch: net === plan.net ? plan.arch : undefined, options, timeout };
    if (!plan.build) return { engine, net, ...choice };
    const folder = stepFolder(task, 'build', [plan.build, await sha256File(net)]);
    const build = { command: plan.build, cwd: context.cwd, engine, net, folder, choice };
    return { engine: await buildEngine(gameNamed(task.game), build, task), net, ...choice };
  }
  let best: EngineChoice =
    plan.net && !plan.teacher
      ? { ...(await engineWith(plan.net, context)), arch: plan.arch }
      : { engine: plan.teacher ?? engine, net: plan.net, arch: plan.arch, options, timeout };
  const rounds: Round[] = [];
  /** For each round, the folders that it gives to training. */
  const lessons: string[][] = [];

  for (let round = 0; round < plan.rounds; round++) {
    const promoted = rounds.filter(({ match }) => match.passed);
    const generation = `${name}-${first + promoted.length}`;
    const task: StepContext = {
      ...context,
      onProgress: (progress) => context.onProgress?.({ ...progress, task: `${generation} ${progress.task}` }),
    };
    // A round that follows a failed one has the same teacher, and must not play the same games.
    const seeded = <T extends { seed?: number }>(step: T): T => ({ ...step, seed: (step.seed ?? 1) + round });

    const teacher = { net: best.net, arch: best.arch, options, timeout };
    const data = await dataStep(generation, { ...seeded(plan.generate), generate: best.engine, ...teacher }, task);
    const relabel = plan.rescore && { ...plan.rescore, rescore: generation, engine: best.engine, ...teacher };
    const rescored = relabel && (await dataStep(`${generation}-rescored`, relabel, task, { [generation]: data }));
    lessons.push(!rescored ? [data] : relabel.neighbours ? [data, rescored] : [rescored]);
    const generated = lessons
      .slice(-keepData)
      .flat()
      .map((folder, number) => [roundDataName(number), folder]);
    const trained = await trainStep(
      {
        ...train,
        generation,
        data: [...namesOf(train.data), ...generated.map(([dataName]) => dataName)],
        from: (fromBest ? promoted.at(-1)?.net : undefined) ?? train.from,
      },
      { ...folders, ...Object.fromEntries(generated) },
      task,
    );
    const { net, match } = await matchStep(seeded(plan.match), await engineWith(trained.net, task), best, task);
    rounds.push({ ...trained, net, manifest: manifestPath(net), data, rescored, match });
    if (match.passed) best = await engineWith(net, task);
  }
  return rounds;
}

export async function copyBest(
  best: TrainingResult,
  rounds: Round[],
  { out, onWarning }: StepContext,
): Promise<string> {
  const copy = join(out, `best${extname(best.net)}`);
  // The copy of an earlier round's net may go, as that net is still in its own folder.
  const old = existsSync(copy) && (await sha256File(copy));
  const force = rounds.some(({ sha256 }) => sha256 === old);
  await writeOutput(copy, await readFile(best.net), { force, onWarning, companions: [MANIFEST_SUFFIX] });
  await writeAtomic(manifestPath(copy), await readFile(best.manifest));
  return copy;
}
