import { IgnError } from '@ign-train/base';
import { type TaskOptions, settle, type OptionsOf } from '@ign-train/base/internal';
import { sampleDataSets, type DataSetIndex, SAMPLER, withdraw } from '@ign-train/core/internal';
import { readArtifact, writeDataSetManifest } from '@ign-train/provenance';
import type { Artifact, DataSetClaims, Signing } from '@ign-train/provenance';
import { hasManifest, gamesKey } from '@ign-train/provenance/internal';
import { sampleOptions } from '../options/data.js';
import { shuffleScript } from '../shuffle-script.js';
import { gameOf, openDataSet } from './games.js';

export interface WrittenDataSet {
  folder: string;
  /** The manifest's path. */
  manifest: string;
  /** Of the index, which names the data set. */
  sha256: string;
  positions: number;
  games: number;
}

export interface SampleOptions extends OptionsOf<typeof sampleOptions, 'folders' | 'out'>, TaskOptions {}

export interface SampleResult extends WrittenDataSet {
  validation?: WrittenDataSet;
}

export async function describe(
  folder: string,
  { game, positions, games }: DataSetIndex,
  claims: Omit<DataSetClaims, 'game' | 'positions' | 'games'>,
  signing: Signing | undefined,
  /** The other half of a split, which is made again with this one. */
  twin?: string,
): Promise<WrittenDataSet> {
  try {
    const { path, sha256 } = await writeDataSetManifest(folder, { game, positions, games, ...claims }, signing);
    return { folder, manifest: path, sha256, positions, games };
  } catch (error) {
    await withdraw(folder, twin);
    throw error;
  }
}

/** Two runs of one seed would pass for twice the data, and no later step could tell. */
function refuseSameGames(folders: string[], parents: Artifact[]): void {
  const keys = parents.map((parent) => {
    const head = hasManifest(parent) && parent.head.kind === 'data-set' ? parent.head : undefined;
    return head?.predicate.sources[0]?.seed === undefined ? undefined : gamesKey(head);
  });
  const second = keys.findIndex((key, at) => key && keys.indexOf(key) < at);
  if (second < 0) return;
  const both = `${folders[keys.indexOf(keys[second])]} and ${folders[second]}`;
  const advice = 'leave one out, generate it with another --seed, or sample with --dedupe';
  throw new IgnError('SAME_GAMES', `${both} have the same games; ${advice}`);
}

/** Writes a data set that names each of `folders` as a parent, so that none of their sources is lost. */
export async function derive(
  operation: string,
  folders: string[],
  out: string,
  options: SampleOptions,
): Promise<SampleResult> {
  const inputs = [];
  const parents = [];
  for (const folder of folders) {
    inputs.push(await openDataSet(folder));
    parents.push(await readArtifact(folder));
  }
  if (!options.dedupe) refuseSameGames(folders, parents);
  const { table } = gameOf(inputs[0]);
  const { index, validation } = await sampleDataSets(inputs, table, out, { ...options, workerScript: shuffleScript });

  const { where, strata, mix, positions, dedupe, shuffle, seed, validationOut } = options;
  const validationShare = validationOut ? (options.validationShare ?? 0.05) : undefined;
  const settings = {
    where,
    strata,
    mix,
    positions,
    dedupe,
    shuffle,
    seed,
    validationShare,
    scoreUnit: index.scoreUnit,
  };
  const derivation = { operation, sampler: SAMPLER, ...(operation === 'sample' && settings) };
  const written = await describe(out, index, { sources: [], parents, derivation }, options.signing, validationOut);
  if (!validation) return written;
  const claims = { sources: [], parents, derivation: { ...derivation, part: 'validation' } };
  return { ...written, validation: await describe(validationOut!, validation, claims, options.signing, out) };
}

/** Filters, weighs, mixes, shuffles and splits data sets into a new one. */
export async function sampleData(paths: string[], out: string, given: SampleOptions = {}): Promise<SampleResult> {
  const { folders, ...options } = await settle(sampleOptions, { ...given, folders: paths, out });
  return derive('sample', folders, out, options);
}
