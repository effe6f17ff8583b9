import { resolve } from 'node:path';
import type { TaskOptions } from '@ign-train/base';
import { defaultThreads, settle, type OptionsOf } from '@ign-train/base/internal';
import { makePlan, trainInFolder, type GivenStage, type TrainingJob, type TrainingResult } from '@ign-train/core';
import { trainOptions } from '../options/train.js';
import { version } from '../version.js';
import { withReaders } from '../readers.js';
import { familyOf } from './families.js';
import { openInputs, openStartingNet } from './inputs.js';

export interface TrainOptions extends OptionsOf<typeof trainOptions>, TaskOptions {}

/** Numbers the distinct data sets, and has each stage name them by number. */
function numberData({ data: runData = [], stages = [{}] }: Omit<TrainOptions, 'out'>): {
  paths: string[];
  stages: GivenStage[];
} {
  const paths: string[] = [];
  function numberOf(path: string): number {
    const known = paths.findIndex((other) => resolve(other) === resolve(path));
    return known < 0 ? paths.push(path) - 1 : known;
  }
  const numbered = stages.map(({ data = runData, parameters }) => ({
    data: [data]
      .flat()
      .map((one) =>
        typeof one === 'string' ? { set: numberOf(one) } : { set: numberOf(one.path), weight: one.weight },
      ),
    parameters,
  }));
  return { paths, stages: numbered };
}

/** Finds a wrong parameter or starting net, or a missing package, before any data is read. Gives that net, if there is one. */
export async function checkTrainOptions(options: Omit<TrainOptions, 'out'>): Promise<TrainingJob['from']> {
  const family = familyOf(options.arch);
  const { paths, stages } = numberData(options);
  const { arch } = await makePlan(
    family,
    { ...options.parameters, arch: options.arch },
    stages,
    paths.map(() => 1),
  );
  await family.prepare?.({ ...options, threads: options.threads ?? defaultThreads() });
  return options.from === undefined ? undefined : openStartingNet(options.from, family, arch);
}

/** Trains, quantises and writes a net, with its manifest. */
export async function train(given: TrainOptions): Promise<TrainingResult> {
  const options = await settle(trainOptions, given);
  const { arch, out, threads, parameters } = options;
  const from = await checkTrainOptions(options);
  const family = familyOf(arch);
  const { paths, stages } = numberData(options);
  const training = await openInputs(paths, family, out, options);
  const validation = await openInputs([options.validation ?? []].flat(), family, out, options);
  const plan = await makePlan(
    family,
    { ...parameters, arch },
    stages,
    training.map(({ index }) => index.positions),
  );
  return withReaders(plan, threads, (readers) =>
    trainInFolder({ ...options, family, plan, training, validation, from, threads, readers, toolkitVersion: version }),
  );
}
