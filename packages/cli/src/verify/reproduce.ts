import { IgnError } from '@ign-train/base';
import { type TaskOptions, settle, sha256, type OptionsOf } from '@ign-train/base/internal';
import { type DataSet } from '@ign-train/core';
import { makePlan, type ReplayResult, lookIn, recordedPlan, replayTraining } from '@ign-train/core/internal';
import { readManifest, type Manifest } from '@ign-train/provenance';
import {
  type Link,
  type Statement,
  FalseClaim,
  isRandomNet,
  trainingStatement,
  Unproved,
} from '@ign-train/provenance/internal';
import { openDataSet } from '../data/games.js';
import { reproduceOptions } from '../options/train.js';
import { withReaders } from '../readers.js';
import { familyOf } from '../train/families.js';
import { openStartingNet } from '../train/inputs.js';
import { version } from '../version.js';
import { convertAgain } from './conversions.js';

export interface ReproduceOptions extends OptionsOf<typeof reproduceOptions, 'net'>, TaskOptions {}

export interface Inputs {
  training: DataSet[];
  validation: DataSet[];
  /** The path of the starting net. */
  from?: string;
}

const CODE = 'NOT_REPRODUCIBLE';
const label = ({ name, sha256 }: Link): string => `${name} (${sha256.slice(0, 16)})`;

/** The statement of the training behind a net, if this release could do it again. `name` is for errors. */
export function replayableRun(name: string, manifest: Manifest, net: Statement): Statement<'net'> {
  const trained = trainingStatement(manifest, net);
  if (trained?.predicate.evidence !== 'measured') {
    const cause =
      "its manifest does not describe a training run of ign-train, so it is declared and rests on its signer's word";
    throw new Unproved('declared', `${name}: ${cause}`, CODE);
  }
  const { architecture, parameters, toolkit } = trained.predicate;
  if (!architecture || !(isRandomNet(trained.predicate) || Array.isArray(parameters.stages)))
    throw new FalseClaim(
      `${name}: it is said to be measured, but its manifest does not describe a training run of ign-train`,
      CODE,
    );
  const { numerics } = familyOf(architecture);
  if ((toolkit?.numerics ?? null) === numerics) return trained;
  const cause = `${name}: it was trained with numerics ${toolkit?.numerics}, and ign-train ${version} has ${numerics}`;
  if (toolkit?.version === version) throw new FalseClaim(cause, CODE);
  throw new Unproved('input', `${cause}; use ign-train ${toolkit?.version}`, CODE);
}

async function drawAgain(manifest: Manifest, { sha256: expected, predicate }: Statement<'net'>): Promise<ReplayResult> {
  const { architecture: arch = '', description = null, parameters } = predicate;
  const plan = await makePlan(familyOf(arch), { arch, description, seed: parameters.seed }, [], [1]);
  const { bytes } = await familyOf(arch).createModel({ parameters: plan, threads: 1 }).export(new Uint32Array());
  const actual = sha256(bytes);
  const reproduced = actual === expected;
  const stretch = { fromPositions: 0, toPositions: 0, totalPositions: 0, covered: 1, conversions: 0 };
  const converted = reproduced && (await convertAgain(manifest, [bytes], plan));
  return { reproduced, compared: 'net', ...stretch, expected, actual, backend: 'none', ...converted };
}

/** Repeats a training, and the conversions that lead from it to the manifest's head. The net's file is not needed. */
export async function trainAgain(
  manifest: Manifest,
  trained: Statement<'net'>,
  { training, validation, from: startingNet }: Inputs,
  options: Omit<ReproduceOptions, 'data' | 'from'> & { threads: number },
): Promise<ReplayResult> {
  const run = trained.predicate;
  if (isRandomNet(run)) return drawAgain(manifest, trained);
  const family = familyOf(run.architecture!);
  const sizes = training.map(({ index }) => index.positions);
  const plan = await recordedPlan(family, run, sizes.length > 0 ? sizes : [1]);
  if (family.numerics === null)
    options.onWarning?.(
      `a ${plan.arch} net trained on ${run.toolkit?.backend} may differ on another backend or machine`,
    );

  const start = run.startingWeights;
  const from = startingNet === undefined ? undefined : await openStartingNet(startingNet, family, plan);
  if (from?.sha256 !== start?.sha256) {
    const origin = start ? `${label(start)}; give that net with --from` : 'random weights, not from a net';
    throw new IgnError(CODE, `${trained.name}: the run started from ${origin}`);
  }
  const { checkpoints = [], positionsSeen = 0 } = run;
  const job = {
    ...options,
    family,
    plan,
    training,
    validation,
    from,
    checkpoints,
    positionsSeen,
    sha256: trained.sha256,
  };
  let converted: Partial<ReplayResult> = {};
  const onReproduced = async (parts: Uint8Array[]): Promise<void> => {
    converted = await convertAgain(manifest, parts, plan);
  };
  const replayed = await withReaders(plan, options, (readers) =>
    replayTraining({ ...job, readers, startAt: options.checkpoint, onReproduced }),
  );
  return { ...replayed, ...converted };
}

/** Trains again from a net's manifest and its data, repeats any conversions, and compares the bytes. */
export async function reproduce(path: string, given: ReproduceOptions = {}): Promise<ReplayResult> {
  const { net, data = [], from, ...options } = await settle(reproduceOptions, { ...given, net: path });
  const manifest = await readManifest(net);
  const trained = replayableRun(net, manifest, manifest.head);
  const { training, validation, startingWeights } = trained.predicate;
  const { sets, files } = await lookIn(data, openDataSet);
  function find(link: Link): DataSet {
    const set = sets.find(({ sha256 }) => sha256 === link.sha256);
    if (set) return set;
    const places = data.join(', ') || 'any folder given';
    throw new IgnError(CODE, `${net}: the data set ${label(link)} is not in ${places}; add it with --data`);
  }
  const inputs = {
    training: training.map(find),
    validation: validation.map(find),
    from: from ?? (startingWeights && files.get(startingWeights.sha256)),
  };
  return trainAgain(manifest, trained, inputs, options);
}
