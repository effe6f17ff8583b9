import { availableParallelism } from 'node:os';
import { resolve } from 'node:path';
import {
  makePlan,
  trainInFolder,
  type CommonParameters,
  type GivenParameters,
  type StageParameters,
  type GivenStage,
  type TrainingJob,
  type TrainingResult,
} from '@ign-train/core';
import type { FmParameters } from '@ign-train/fm';
import type { NnueParameters } from '@ign-train/nnue';
import type { Signing } from '@ign-train/provenance';
import type { ZeroParameters } from '@ign-train/zero';
import { version } from '../version.js';
import { withReaders } from '../readers.js';
import { familyOf } from './families.js';
import { openInputs, openStartingNet, type InputOptions } from './inputs.js';

/** Data set folders or bare files. Without weights, each counts by its positions. */
export type TrainingData = string | (string | { path: string; weight?: number })[];

export interface TrainStage {
  /** The run's data unless given. */
  data?: TrainingData;
  parameters?: Partial<StageParameters>;
}

export interface TrainOptions extends InputOptions {
  arch: string;
  /** Needed unless every stage has its own. */
  data?: TrainingData;
  /** Without it, whole games are held out of the training data. */
  validation?: string | string[];
  /** The run's folder. The same call resumes an unfinished run. */
  out: string;
  /** Whatever is left out has a default, which the manifest records. */
  parameters?: Partial<Omit<CommonParameters, 'arch'> & NnueParameters & FmParameters & ZeroParameters> &
    GivenParameters;
  stages?: TrainStage[];
  /** A net file to start from. */
  from?: string;
  /** The start of the net's name. Default: `gen-0`. */
  generation?: string;
  /** Default: one for each core. Never changes the net. */
  threads?: number;
  checkpointEvery?: number;
  keepCheckpoints?: boolean;
  signing?: Signing;
}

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
  await family.prepare?.({ ...options, threads: options.threads ?? availableParallelism() });
  return options.from === undefined ? undefined : openStartingNet(options.from, family, arch);
}

/** Trains, quantises and writes a net, with its manifest. */
export async function train(options: TrainOptions): Promise<TrainingResult> {
  const { arch, out, threads = availableParallelism(), parameters } = options;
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
