import { existsSync } from 'node:fs';
import { makePlan, readTrainingRecord } from '@ign-train/core/internal';
import { checkNets, readArtifact, type Artifact } from '@ign-train/provenance';
import { manifestPath, type Violation } from '@ign-train/provenance/internal';
import { openDataSet } from '../data/games.js';
import { withScratchFolder } from '../data/paths.js';
import { gameNamed, refuseStray } from '../games.js';
import { archName, familyOf } from '../train/families.js';
import { Estimator, type Estimate } from './estimate.js';
import { withFirstNet } from './generations.js';
import { PlannedLineage } from './planned-lineage.js';
import { namesOf } from './read.js';
import { existingKey, prepareRun, type RunOptions } from './run.js';
import type { DataStep, Generations, RescoreStep, TrainStep } from './schema.js';
import { dataFolder, trainArguments, trainFolder, type StepContext } from './steps.js';

/** Of a step that is done, only `positions` counts: its time and its space are 0. */
export interface PlannedStep extends Estimate {
  action: 'import' | 'generate' | 'rescore' | 'use' | 'train' | 'match';
  name: string;
  done: boolean;
}

export interface RecipePlan {
  out: string;
  steps: PlannedStep[];
  policy: string;
  /** Whether the policy would accept a net from these sources. */
  accepted: boolean;
  violations: Violation[];
  notes: string[];
}

interface Planner {
  context: StepContext;
  estimator: () => Promise<Estimator>;
  lineage: PlannedLineage;
}

interface PlannedData {
  step: PlannedStep;
  folder: string;
  artifact: Artifact;
}

const NOTHING = { seconds: 0, bytes: 0 };
const UNKNOWN = { positions: null, seconds: null, bytes: null };

async function planRescoring(
  name: string,
  step: RescoreStep,
  parent: PlannedData,
  { context, lineage }: Planner,
): Promise<PlannedData> {
  const positions = parent.step.positions && parent.step.positions * (step.neighbours ?? 1);
  // The folder's name follows from the parent's manifest, so it has none until the parent is whole.
  const folder = parent.step.done ? await dataFolder(name, step, context, { [step.rescore]: parent.folder }) : '';
  const done =
    parent.step.done && existsSync(manifestPath(folder)) && (await openDataSet(folder)).index.positions === positions;
  const artifact = await (done ? readArtifact(folder) : lineage.dataSet(name, step, positions ?? 0, parent.artifact));
  return { step: { action: 'rescore', name, done, ...(done ? NOTHING : UNKNOWN), positions }, folder, artifact };
}

async function planData(
  name: string,
  step: DataStep,
  planner: Planner,
  earlier = new Map<string, PlannedData>(),
): Promise<PlannedData> {
  if ('rescore' in step) return planRescoring(name, step, earlier.get(step.rescore)!, planner);
  const { context, estimator, lineage } = planner;
  const action = 'generate' in step ? 'generate' : 'import' in step ? 'import' : 'use';
  if (action === 'generate') refuseStray(gameNamed(context.game), action, step);
  const folder = await dataFolder(name, step, context);
  const found = action === 'use' || existsSync(manifestPath(folder)) ? (await openDataSet(folder)).index.positions : 0;
  // Games are saved as they are played, so their data set can exist before it is whole.
  const shareLeft = 'generate' in step ? 1 - found / step.positions : Number(found === 0);
  if (!('generate' in step || 'import' in step) || shareLeft <= 0) {
    const artifact = await readArtifact(folder);
    return { step: { action, name, done: true, positions: found, ...NOTHING }, folder, artifact };
  }
  const trials = await estimator();
  const { positions, ...cost } = await ('generate' in step ? trials.generating(step) : trials.importing(step));
  const [seconds, bytes] = [cost.seconds, cost.bytes].map((whole) => whole && whole * shareLeft);
  const artifact = await lineage.dataSet(name, step, positions ?? 0);
  return {
    step: { action, name, done: false, positions, seconds, bytes: bytes && Math.round(bytes) },
    folder,
    artifact,
  };
}

/** `sizes` has the positions of each training data set by its name. */
async function estimateTraining(
  train: TrainStep,
  sizes: Record<string, number | null>,
  planner: Planner,
): Promise<Estimate> {
  const { arch, parameters, stages = [{}] } = trainArguments(train, {});
  const names = Object.keys(sizes);
  const given = stages.map((stage, i) => ({
    parameters: stage.parameters,
    data: (train.stages?.[i].data ? namesOf(train.stages[i].data) : namesOf(train.data)).map((name) => ({
      set: names.indexOf(name),
    })),
  }));
  const [plan, other] = await Promise.all(
    [1, 2].map((guess) => {
      const positions = names.map((name) => sizes[name] ?? guess);
      return makePlan(familyOf(arch), { ...parameters, arch }, given, positions);
    }),
  );
  // The length of the run hangs on a size that is not known.
  if (plan.positions !== other.positions) return UNKNOWN;
  return (await planner.estimator()).training(arch, { ...parameters, positions: plan.positions, batch: plan.batch });
}

/** The first round's games. An engine that has yet to be built cannot be tried. */
function firstRound({
  teacher,
  engine,
  build,
  net,
  arch,
  options,
  timeout,
  generate,
}: Generations): DataStep | undefined {
  return build && !teacher ? undefined : { ...generate, generate: teacher ?? engine, net, arch, options, timeout };
}

function repeated(step: PlannedStep, rounds: number): PlannedStep {
  const [positions, seconds, bytes] = [step.positions, step.seconds, step.bytes].map((one) => one && one * rounds);
  return { ...step, name: `${step.name}, ${rounds} round${rounds > 1 ? 's' : ''}`, positions, seconds, bytes };
}

/** What `runRecipe` would do and cost, and what the policy would say. It writes nothing to the output folder. */
export async function planRecipe(path: string, options: RunOptions = {}): Promise<RecipePlan> {
  const { recipe, policy, context } = await prepareRun(path, options);
  context.signing.key ??= await existingKey(recipe, context.out, options.passphrase);
  const isSigned = Boolean(context.signing.key ?? recipe.key);
  return withScratchFolder(async (scratch) => {
    let estimator: Promise<Estimator> | undefined;
    const lineage = await PlannedLineage.start(scratch, context, isSigned);
    const planner = { context, lineage, estimator: () => (estimator ??= Estimator.start(scratch, context)) };
    const data = new Map<string, PlannedData>();
    for (const [name, step] of Object.entries(recipe.data)) data.set(name, await planData(name, step, planner, data));
    const steps = [...data.values()].map(({ step }) => step);
    const { train } = recipe;
    const inScratch = { ...context, out: scratch, signing: lineage.signing };
    const generations = recipe.generations && (await withFirstNet(recipe.generations, train, inScratch));
    const used = [...new Set((train.stages ?? [{}]).flatMap((stage) => namesOf(stage.data ?? train.data)))];
    const sizes = Object.fromEntries(used.map((name) => [name, data.get(name)!.step.positions]));
    const training = used.map((name) => data.get(name)!.artifact);
    const trainStep = { action: 'train', name: await archName(train.arch), done: false } as const;
    const notes: string[] = [];

    if (generations) {
      const { rounds, keepData = rounds, generate, rescore, net } = generations;
      const first = firstRound(generations);
      const games = first && (await planData('#0', first, planner));
      if (!games) notes.push('the engine has yet to be built, so only the net that it begins with was judged');
      training.push(...(games ? [games.artifact] : []));
      const rescored = rescore ? generate.positions * (rescore.neighbours ?? 1) : 0;
      const perRound = generate.positions + (rescore?.neighbours ? rescored : 0);
      const middleRound = { ...sizes, '#0': perRound * Math.min(keepData, Math.ceil(rounds / 2)) };
      const estimate = await estimateTraining({ ...train, data: Object.keys(middleRound) }, middleRound, planner);
      const round: PlannedStep[] = [
        { ...UNKNOWN, ...games?.step, action: 'generate', name: 'self-play', done: false },
        ...(rescore
          ? [{ ...UNKNOWN, action: 'rescore', name: 'self-play', done: false, positions: rescored } as const]
          : []),
        { ...trainStep, ...estimate },
        { ...UNKNOWN, action: 'match', name: 'promotion', done: false },
      ];
      steps.push(...round.map((step) => repeated(step, rounds)));
      if (!games) return { ...(await judge(net!)), steps };
    } else {
      const folders = Object.fromEntries([...data].map(([name, { folder }]) => [name, folder]));
      const hasData = steps.every(({ done }) => done);
      const record = hasData ? await readTrainingRecord(await trainFolder(train, folders, context)) : undefined;
      const finished = record?.net && { done: true, positions: record.positions, ...NOTHING };
      steps.push({ ...trainStep, ...(finished || (await estimateTraining(train, sizes, planner))) });
    }
    const validation = namesOf(train.validation).map((name) => data.get(name)!.artifact);
    return { ...(await judge(await lineage.net(train, training, validation))), steps };

    async function judge(net: string): Promise<Omit<RecipePlan, 'steps'>> {
      const trust = [recipe.check?.trust ?? [], context.signing.key?.id ?? [], lineage.signing.key?.id ?? []].flat();
      const [judged] = (await checkNets([net], { policy, trust, signal: context.signal })).nets;
      const { accepted, violations } = judged;
      return { out: context.out, policy: policy.name, accepted, violations, notes: [...notes, ...judged.notes] };
    }
  });
}
