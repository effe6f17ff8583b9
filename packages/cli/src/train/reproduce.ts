import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { IgnError, type TaskOptions } from '@ign-train/base';
import { settle, sha256, type OptionsOf } from '@ign-train/base/internal';
import { isDataSet, makePlan, type DataSet, type Plan, type ReplayResult } from '@ign-train/core';
import { replayTraining } from '@ign-train/core/internal';
import { readManifest, type Link } from '@ign-train/provenance';
import { isRandomNet, trainingStatement } from '@ign-train/provenance/internal';
import { openDataSet } from '../data/games.js';
import { isFolder } from '../data/paths.js';
import { reproduceOptions } from '../options/train.js';
import { version } from '../version.js';
import { withReaders } from '../readers.js';
import { familyOf } from './families.js';
import { openStartingNet } from './inputs.js';
import { randomBytes } from './random-net.js';

export interface ReproduceOptions extends OptionsOf<typeof reproduceOptions, 'net'>, TaskOptions {}

async function findDataSets(folder: string, depth: number): Promise<DataSet[]> {
  if (isDataSet(folder))
    return openDataSet(folder).then(
      (set) => [set],
      (error) => (depth ? [] : Promise.reject(error)),
    );
  if (depth === 3 || !isFolder(folder)) return [];
  const children = (await readdir(folder, { withFileTypes: true })).filter((entry) => entry.isDirectory());
  return (await Promise.all(children.map(({ name }) => findDataSets(join(folder, name), depth + 1)))).flat();
}

/** Trains again from a net's manifest and its data, and compares the bytes. */
export async function reproduce(net: string, typed: ReproduceOptions = {}): Promise<ReplayResult> {
  const options = await settle(reproduceOptions, { ...typed, net });
  const manifest = await readManifest(net);
  const run = trainingStatement(manifest)?.predicate;
  const refuse = (cause: string): never => {
    throw new IgnError('NOT_REPRODUCIBLE', `${net}: ${cause}`);
  };
  if (run?.architecture && isRandomNet(run)) {
    const given = { arch: run.architecture, seed: Number(run.parameters.seed) };
    const [expected, actual] = [manifest.sha256, sha256((await randomBytes(familyOf(given.arch), given)).bytes)];
    const stretch = { compared: 'net', fromPositions: 0, toPositions: 0, backend: 'none' } as const;
    return { reproduced: expected === actual, ...stretch, expected, actual };
  }
  if (
    run?.evidence !== 'measured' ||
    !run.architecture ||
    !run.positionsSeen ||
    !Array.isArray(run.parameters.stages)
  ) {
    return refuse('its manifest does not describe a training run of ign-train');
  }
  const family = familyOf(run.architecture);
  if (run.toolkit?.numerics !== family.numerics) {
    refuse(
      `it was trained with numerics ${run.toolkit?.numerics}, and ign-train ${version} has ${family.numerics}; use ign-train ${run.toolkit?.version}`,
    );
  }
  if (family.numerics === null)
    options.onWarning?.(
      `a ${run.architecture} net trained on ${run.toolkit?.backend} may differ on another backend or machine`,
    );

  const { data = [] } = options;
  const atHand = (await Promise.all(data.map((folder) => findDataSets(folder, 0)))).flat();
  const find = ({ name, sha256 }: Link): DataSet =>
    atHand.find((set) => set.sha256 === sha256) ??
    refuse(
      `the data set ${name} (${sha256.slice(0, 16)}) is not in ${data.join(', ') || 'any folder given'}; add it with --data`,
    );
  const [training, validation] = [run.training.map(find), run.validation.map(find)];

  // The manifest is a stranger's, so its parameters are checked like typed ones.
  const { stages, ...parameters } = run.parameters as Plan;
  delete parameters.checkpointEvery;
  if (stages.some((stage) => !Array.isArray(stage?.data) || stage.data.some((one) => !training[one?.set])))
    refuse('a stage names no data set of the run');
  const givenStages = stages.map(({ data, ...parameters }) => ({ data, parameters }));
  const plan = await makePlan(
    family,
    { ...parameters, arch: run.architecture },
    givenStages,
    training.map(({ index }) => index.positions),
  );

  const from = options.from === undefined ? undefined : await openStartingNet(options.from, family, plan.arch);
  if (from?.sha256 !== run.startingWeights?.sha256) {
    refuse(
      run.startingWeights
        ? `the run started from ${run.startingWeights.name} (${run.startingWeights.sha256.slice(0, 16)}); give that net with --from`
        : 'the run started from random weights, not from a net',
    );
  }
  const { threads } = options;
  const job = {
    ...options,
    family,
    plan,
    training,
    validation,
    from,
    threads,
    checkpoints: run.checkpoints ?? [],
    positionsSeen: run.positionsSeen,
    sha256: manifest.sha256,
    startAt: options.checkpoint,
  };
  return withReaders(plan, threads, (readers) => replayTraining({ ...job, readers }));
}
