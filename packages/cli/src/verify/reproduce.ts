import { join } from 'node:path';
import { IgnError, type TaskOptions } from '@ign-train/base';
import { settle, sha256, writeAtomic, type OptionsOf } from '@ign-train/base/internal';
import type { DataSet, ReplayResult, Plan } from '@ign-train/core';
import { lookIn, recordedPlan, replayTraining } from '@ign-train/core/internal';
import { readManifest, type Link, type Manifest } from '@ign-train/provenance';
import { isRandomNet, trainingStatement } from '@ign-train/provenance/internal';
import type { NetDescription } from '@ign-train/nnue';
import { openDataSet } from '../data/games.js';
import { withScratchFolder } from '../data/paths.js';
import { reproduceOptions } from '../options/train.js';
import { withReaders } from '../readers.js';
import { version } from '../version.js';
import { familyOf } from '../train/families.js';
import { openStartingNet } from '../train/inputs.js';
import { convertNet } from '../train/nets.js';

export interface ReproduceOptions extends OptionsOf<typeof reproduceOptions, 'net'>, TaskOptions {}

/** Makes each file between the training's result and the manifest's own again. A statement does not say which kind it is. */
function convertAgain(
  manifest: Manifest,
  parts: Uint8Array[],
  { arch: name, description }: Plan,
): Promise<Partial<ReplayResult>> {
  const digests: string[] = [];
  for (let at = manifest.head; at.kind === 'conversion'; at = manifest.statements.get(at.predicate.from.statement!)!)
    digests.unshift(at.sha256);
  if (digests.length === 0) return Promise.resolve({});
  return withScratchFolder(async (folder) => {
    let path = join(folder, 'trained');
    await writeAtomic(path, parts);
    for (const [conversions, expected] of digests.entries()) {
      const made = [];
      for (const kind of ['net', 'ckpt', 'onnx']) {
        made.push(
          await convertNet(path, join(folder, `${conversions}.${kind}`), {
            arch: (description as NetDescription | undefined) ?? name,
          }),
        );
        if (made.at(-1)!.sha256 === expected) break;
      }
      if (made.at(-1)!.sha256 !== expected)
        return { reproduced: false, compared: 'conversion', conversions, expected, actual: made[0].sha256 };
      path = made.at(-1)!.out;
    }
    return { conversions: digests.length, expected: manifest.sha256, actual: manifest.sha256 };
  });
}

/** Trains again from a net's manifest and its data, repeats any conversions, and compares the bytes. */
export async function reproduce(net: string, given: ReproduceOptions = {}): Promise<ReplayResult> {
  const options = await settle(reproduceOptions, { ...given, net });
  return reproduceManifest(options.net, await readManifest(options.net), options);
}

/** The file itself is not needed, and `net` only names it. */
export async function reproduceManifest(
  net: string,
  manifest: Manifest,
  given: ReproduceOptions,
): Promise<ReplayResult> {
  const options = await settle(reproduceOptions, { ...given, net });
  const { data = [], threads } = options;
  const refuse = (cause: string): never => {
    throw new IgnError('NOT_REPRODUCIBLE', `${net}: ${cause}`);
  };
  const { predicate: run, sha256: trained = '' } = trainingStatement(manifest) ?? {};
  if (run?.evidence !== 'measured' || !run.architecture || !(isRandomNet(run) || Array.isArray(run.parameters.stages)))
    return refuse('its manifest does not describe a training run of ign-train');
  const family = familyOf(run.architecture);
  if ((run.toolkit?.numerics ?? null) !== family.numerics) {
    refuse(
      `it was trained with numerics ${run.toolkit?.numerics}, and ign-train ${version} has ${family.numerics}; use ign-train ${run.toolkit?.version}`,
    );
  }

  const { sets, files } = await lookIn(data, openDataSet);
  const label = ({ name, sha256 }: Link): string => `${name} (${sha256.slice(0, 16)})`;
  const find = (link: Link): DataSet =>
    sets.find((set) => set.sha256 === link.sha256) ??
    refuse(`the data set ${label(link)} is not in ${data.join(', ') || 'any folder given'}; add it with --data`);
  const [training, validation] = [run.training.map(find), run.validation.map(find)];
  const sizes = training.map(({ index }) => index.positions);
  const plan = await recordedPlan(family, run, sizes.length ? sizes : [1]);
  if (isRandomNet(run)) {
    const { bytes } = await family.createModel({ parameters: plan, threads: 1 }).export(new Uint32Array());
    const stretch = { fromPositions: 0, toPositions: 0, totalPositions: 0, covered: 1, conversions: 0 };
    const reproduced = sha256(bytes) === trained;
    const result = {
      reproduced,
      compared: 'net',
      ...stretch,
      expected: trained,
      actual: sha256(bytes),
      backend: 'none',
    } as const;
    return { ...result, ...(reproduced && (await convertAgain(manifest, [bytes], plan))) };
  }
  if (family.numerics === null)
    options.onWarning?.(
      `a ${plan.arch} net trained on ${run.toolkit?.backend} may differ on another backend or machine`,
    );

  const start = run.startingWeights;
  const fromPath = options.from ?? (start && files.get(start.sha256));
  const from = fromPath === undefined ? undefined : await openStartingNet(fromPath, family, plan);
  if (from?.sha256 !== start?.sha256)
    refuse(
      `the run started from ${start ? `${label(start)}; give that net with --from` : 'random weights, not from a net'}`,
    );
  const { checkpoints = [], positionsSeen = 0 } = run;
  const job = { ...options, family, plan, training, validation, from, checkpoints, positionsSeen, sha256: trained };
  let converted: Partial<ReplayResult> = {};
  const onReproduced = async (parts: Uint8Array[]): Promise<void> => {
    converted = await convertAgain(manifest, parts, plan);
  };
  const replayed = await withReaders(plan, threads, (readers) =>
    replayTraining({ ...job, readers, startAt: options.checkpoint, onReproduced }),
  );
  return { ...replayed, ...converted };
}
