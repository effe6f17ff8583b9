// A net that has learnt nothing: the start of self-play from scratch, and a baseline to beat.
import { IgnError, type TaskOptions } from '@ign-train/base';
import { settle, writeAtomic, type OptionsOf } from '@ign-train/base/internal';
import { makePlan, type ModelFamily } from '@ign-train/core';
import { writeNetManifest } from '@ign-train/provenance';
import { randomNetOptions } from '../options/nets.js';
import { version } from '../version.js';
import { familyOf } from './families.js';
import { isOnnxName } from './nets.js';

export interface RandomNetOptions extends OptionsOf<typeof randomNetOptions>, TaskOptions {}

export interface RandomNet {
  out: string;
  arch: string;
  sha256: string;
  manifest: string;
}

/** The file of the weights that a run with this seed starts from. */
export async function randomBytes(
  family: ModelFamily,
  given: { arch: string; seed?: number },
): Promise<{ arch: string; seed: number; bytes: Uint8Array }> {
  const plan = await makePlan(family, { arch: given.arch, seed: given.seed }, [], [1]);
  const { bytes } = await family.createModel({ parameters: plan, threads: 1 }).export(new Uint32Array());
  return { arch: plan.arch, seed: plan.seed, bytes };
}

/** Writes an untrained net, with a manifest from which `reproduce` makes it again. */
export async function randomNet(given: RandomNetOptions): Promise<RandomNet> {
  const options = await settle(randomNetOptions, given);
  const { out, signing } = options;
  const family = familyOf(options.arch);
  const { arch, seed, bytes } = await randomBytes(family, options);
  if (isOnnxName(out) && !isOnnxName(family.extension(arch)))
    throw new IgnError('BAD_ARGUMENT', `${out}: write a ${family.extension(arch)} file, and give that to net convert`);
  await writeAtomic(out, bytes);
  const claims = {
    ...{ generation: 'random', architecture: arch, parameters: { random: true, seed } },
    ...{ toolkit: { version, numerics: family.numerics }, positionsSeen: 0, training: [] },
  };
  const { path: manifest, sha256 } = await writeNetManifest(out, claims, signing);
  return { out, arch, sha256, manifest };
}
