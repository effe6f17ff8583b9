import { existsSync } from 'node:fs';
import { basename, extname, join } from 'node:path';
import { sha256File } from '@ign-train/base/internal';
import type { TrainingResult } from '@ign-train/core/internal';
import { NnueNet, hasSparseLayer } from '@ign-train/nnue/internal';
import { manifestPath } from '@ign-train/provenance/internal';
import { openNet } from '../train/nets.js';
import { permuteNet } from '../train/permute.js';
import { identify, stepFolder, type StepContext } from './steps.js';

async function isSparse(path: string): Promise<boolean> {
  const { net } = await openNet(path);
  return net instanceof NnueNet && hasSparseLayer(net.architecture);
}

/** The result with its net permuted, if that is `wanted`. Unless told, it is where engines skip zeros. */
export async function permuteStep(
  trained: TrainingResult,
  data: string,
  wanted: boolean | undefined,
  context: StepContext,
): Promise<TrainingResult> {
  if (!(wanted ?? (await isSparse(trained.net)))) return trained;
  const folder = stepFolder(context, 'permuted', [await identify(trained.net), await identify(data)]);
  const generation = basename(trained.net).replace(/-[^-]*$/, '');
  const net = join(folder, `${generation}${extname(trained.net)}`);
  const { signing, signal, onProgress, onWarning } = context;
  if (!existsSync(manifestPath(net)))
    await permuteNet(trained.net, net, { data, force: true, signing, signal, onProgress, onWarning });
  return { ...trained, net, manifest: manifestPath(net), sha256: await sha256File(net) };
}
