import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { type TaskOptions, defaultThreads, settle, type OptionsOf } from '@ign-train/base/internal';
import { type DataSet } from '@ign-train/core';
import {
  makePlan,
  readTrainingRecord,
  trainInFolder,
  type GivenStage,
  type TrainingJob,
  type TrainingResult,
  compareUnits,
  findTeachers,
  fitPlan,
  loadNet,
  peekAtPlan,
  prepareFamily,
} from '@ign-train/core/internal';
import { reportPath } from '../report/report.js';
import { gameOf } from '../data/games.js';
import { trainOptions } from '../options/train.js';
import { version } from '../version.js';
import { withReaders } from '../readers.js';
import { reporter } from '../report/readers.js';
import { scaleDefaults } from './scale-defaults.js';
import { archName, familyOf } from './families.js';
import { openInputs, openStartingNet } from './inputs.js';

export interface TrainOptions extends OptionsOf<typeof trainOptions>, TaskOptions {}

/** Numbers the distinct data sets, and has each stage name them by number. */
function numberData({ data: runData = [], validation: runValidation = [], stages = [{}] }: Omit<TrainOptions, 'out'>): {
  paths: string[];
  validationPaths: string[];
  stages: GivenStage[];
} {
  const hasOwnValidation = stages.some(({ validation }) => [validation ?? []].flat().length > 0);
  const paths: string[] = [];
  const validationPaths = hasOwnValidation ? [] : [runValidation].flat();
  function numberIn(list: string[], path: string): number {
    const known = list.findIndex((other) => resolve(other) === resolve(path));
    return known < 0 ? list.push(path) - 1 : known;
  }
  const numbered = stages.map(({ data = runData, validation = runValidation, parameters }) => ({
    data: [data]
      .flat()
      .map((one) => (typeof one === 'string' ? { path: one } : one))
      .map(({ path, weight }) => ({ set: numberIn(paths, path), weight })),
    validation: hasOwnValidation ? [validation].flat().map((path) => numberIn(validationPaths, path)) : undefined,
    parameters,
  }));
  return { paths, validationPaths, stages: numbered };
}

/** Finds a wrong parameter or starting net, or a missing package, before any data is read. Gives that net, if there is one. */
export async function checkTrainOptions(options: Omit<TrainOptions, 'out'>): Promise<TrainingJob['from']> {
  const family = familyOf(options.arch);
  const { paths, stages } = numberData(options);
  const plan = await makePlan(
    family,
    { ...options.parameters, arch: options.arch },
    stages,
    paths.map(() => 1),
  );
  await prepareFamily(family, { ...options, threads: options.threads ?? defaultThreads() });
  return options.from === undefined ? undefined : openStartingNet(options.from, family, plan);
}

/** Trains, quantises and writes a net, with its manifest and a report. */
export async function train(options: TrainOptions): Promise<TrainingResult & { report: string }> {
  const result = await reporter.live(options.out, options, (onProgress) => trainNet({ ...options, onProgress }));
  return { ...result, report: reportPath(options.out) };
}

/** For a run that is part of a larger one, which has the report. */
export async function trainNet(given: TrainOptions): Promise<TrainingResult> {
  const options = await settle(trainOptions, given);
  const { arch, out, threads, parameters } = options;
  const from = await checkTrainOptions(options);
  const family = familyOf(arch);
  const { paths, validationPaths, stages } = numberData(options);
  const training = await openInputs(paths, family, out, options);
  const validation = await openInputs(validationPaths, family, out, options);
  const checkpoint = join(out, 'checkpoint.ckpt');
  const earlier = existsSync(checkpoint) ? await peekAtPlan(checkpoint) : undefined;
  // A run keeps the meaning that its architecture's name had when it began.
  const description = earlier?.arch === (await archName(arch)) ? (earlier.description ?? null) : undefined;
  // A resumed run keeps those that it began with.
  const scale = earlier ? {} : await scaleDefaults(options, training, from);
  const unfitted = await makePlan(
    family,
    { ...parameters, ...scale, arch: description === undefined ? arch : earlier!.arch, description },
    stages,
    training.map(({ index }) => index.positions),
    earlier && { plan: earlier, given: (await readTrainingRecord(out).catch(() => undefined))?.given },
  );
  const plan = await fitPlan(family, unfitted, training, earlier);
  // Reading a little of every data set is not worth a resumed run's time.
  if (!earlier) {
    const fitScale = async (set: DataSet): Promise<number | undefined> =>
      Reflect.get(await gameOf(set).inspect(await set.glance(), { signal: options.signal }), 'scale');
    await compareUnits([...training, ...validation], fitScale, options);
  }
  const teachers =
    options.teacher === undefined
      ? await findTeachers(training, family, out)
      : [(await loadNet([family], options.teacher)).net];
  return withReaders(plan, options, (readers) =>
    trainInFolder({
      ...options,
      family,
      plan,
      training,
      validation,
      from,
      teachers,
      // A run of an earlier release does not say what was typed, and must not seem to.
      given: earlier
        ? undefined
        : Object.keys(parameters ?? {}).filter((name) => Reflect.get(parameters!, name) !== undefined),
      threads,
      readers,
      toolkitVersion: version,
    }),
  );
}
