// Opening what a run reads.
import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { IgnError } from '@ign-train/base';
import { type TaskOptions, sha256File } from '@ign-train/base/internal';
import type { DataSet, ModelFamily } from '@ign-train/core';
import { type StoredArchitecture, type TrainingJob, loadNetOrCheckpoint, specOf } from '@ign-train/core/internal';
import { openDataSet } from '../data/games.js';
import { importOnce } from '../data/import.js';
import { isFolder } from '../data/paths.js';
import { families } from './families.js';

export interface InputOptions extends TaskOptions {
  /** Score units in a pawn, for data given as bare files. A data set knows its own. */
  scoreUnit?: number;
}

/**
 * The digest that an earlier call found for this very file, if nothing has touched it since. It spares a resumed run
 * the hashing of all of it. What the run then reads is checked against that index.
 */
async function knownDigest(path: string, workFolder: string): Promise<string | undefined> {
  const file = await stat(path, { bigint: true });
  for (const name of (await readdir(workFolder)).filter((name) => /^data-[0-9a-f]{8}\b/.test(name))) {
    const set = await openDataSet(join(workFolder, name));
    const [shard] = set.index.shards;
    const indexed = shard.external && (await stat(set.pathOf(shard), { bigint: true }).catch(() => undefined));
    const isSame = indexed && indexed.dev === file.dev && indexed.ino === file.ino && Number(file.size) === shard.bytes;
    if (isSame && file.ctimeNs < (await stat(join(set.folder, 'index.json'), { bigint: true })).mtimeNs)
      return shard.sha256;
  }
}

/** Indexes a bare file in `workFolder`, where it lies if its format allows. Nothing is known of its source. */
async function openBareFile(path: string, workFolder: string, options: InputOptions): Promise<DataSet> {
  const { scoreUnit, signal, onProgress, onWarning } = options;
  const digest = (await knownDigest(path, workFolder).catch(() => undefined)) ?? (await sha256File(path, signal));
  const folder = join(workFolder, `data-${digest.slice(0, 8)}${scoreUnit ? `-${scoreUnit}` : ''}`);
  const task = { scoreUnit, signal, onProgress, onWarning };
  await importOnce([path], folder, { ...task, inPlace: true })
    .catch((error: IgnError) =>
      error.code === 'NOT_IN_PLACE' ? importOnce([path], folder, task) : Promise.reject(error),
    )
    .catch((error: IgnError) => {
      if (error.code !== 'BAD_LABELS') throw error;
      throw new IgnError(error.code, `${error.message}\nGive that to "data import", and train on its data set`);
    });
  // The file may have been somewhere else when an earlier call indexed it.
  return (await openDataSet(folder)).withFilesAt(new Map([[digest, path]]));
}

export async function openInputs(
  paths: string[],
  family: ModelFamily,
  workFolder: string,
  options: InputOptions,
): Promise<DataSet[]> {
  const sets: DataSet[] = [];
  for (const path of paths) {
    const set = await (isFolder(path) ? openDataSet(path) : openBareFile(path, workFolder, options));
    const { game, positions } = set.index;
    if (game !== family.game)
      throw new IgnError('WRONG_GAME', `${path}: this is ${game} data, and the architecture is for ${family.game}`);
    if (positions === 0) throw new IgnError('EMPTY_DATA', `${path}: the data set is empty`);
    sets.push(set);
  }
  return sets;
}

export async function openStartingNet(
  path: string,
  family: ModelFamily,
  plan: StoredArchitecture,
): Promise<TrainingJob['from']> {
  const { net, family: found } = await loadNetOrCheckpoint(families, path, specOf(plan));
  const sha256 = await sha256File(path);
  const mismatch = `${path} is a ${net.arch} net, but the run trains ${plan.arch}`;
  try {
    if (found === family && (family.canStartFrom?.(specOf(plan), net) ?? net.arch === plan.arch))
      return { net, sha256, path };
  } catch (error) {
    if (!(error instanceof IgnError && error.code === 'WRONG_ARCHITECTURE')) throw error;
    throw new IgnError(error.code, `${mismatch}; ${error.message}`);
  }
  throw new IgnError('WRONG_ARCHITECTURE', mismatch);
}
