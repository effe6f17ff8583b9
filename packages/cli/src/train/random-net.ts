// A net that has learnt nothing: the start of self-play from scratch, and a baseline to beat.
import { IgnError } from '@ign-train/base';
import { type TaskOptions, settle, writeOutput, type OptionsOf } from '@ign-train/base/internal';
import { makePlan } from '@ign-train/core/internal';
import { writeNetManifest } from '@ign-train/provenance';
import { MANIFEST_SUFFIX } from '@ign-train/provenance/internal';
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

/** Writes an untrained net, with a manifest from which `reproduce` makes it again. */
export async function randomNet(given: RandomNetOptions): Promise<RandomNet> {
  const options = await settle(randomNetOptions, given);
  const { out, signing } = options;
  const family = familyOf(options.arch);
  const plan = await makePlan(family, { arch: options.arch, seed: options.seed }, [], [1]);
  const { arch, description, seed } = plan;
  const extension = family.extension(description ?? arch);
  if (isOnnxName(out) && !isOnnxName(extension))
    throw new IgnError('BAD_ARGUMENT', `${out}: write a ${extension} file, and give that to net convert`);
  const { bytes } = await family.createModel({ parameters: plan, threads: 1 }).export(new Uint32Array());
  await writeOutput(out, bytes, { ...options, companions: [MANIFEST_SUFFIX] });
  const claims = {
    generation: 'random',
    architecture: arch,
    description,
    parameters: { random: true, seed },
    toolkit: { version, numerics: family.numerics },
    positionsSeen: 0,
    training: [],
  };
  const { path: manifest, sha256 } = await writeNetManifest(out, claims, signing);
  return { out, arch, sha256, manifest };
}
