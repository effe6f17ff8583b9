// What the checks work from: the lineage, what the verifier has at hand, and the toolkit's own steps.
import { statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { toIgnError, type TaskOptions } from '@ign-train/base';
import { sha256File, type Filled } from '@ign-train/base/internal';
import { isDataSet, type DataSet, type ReplayResult, type SampleSettings } from '@ign-train/core';
import { lookIn } from '@ign-train/core/internal';
import type { Game } from '@ign-train/play';
import type { FileDigest, Manifest } from '@ign-train/provenance';
import type { verifyOptions, VerifyOptions } from './options.js';

/** The very calls that did the work. */
export interface Tools {
  openDataSet(folder: string): Promise<DataSet>;
  gameOf(dataSet: DataSet): Game;
  sample(folders: string[], out: string, settings: SampleSettings & TaskOptions): Promise<unknown>;
  /** Repeats the training that the manifest's head describes. */
  reproduce(
    manifest: Manifest,
    options: { data: string[]; checkpoint?: string; stretches?: number; threads?: number } & TaskOptions,
  ): Promise<ReplayResult>;
}

export interface Case {
  manifest: Manifest;
  options: VerifyOptions & Filled<typeof verifyOptions>;
  tools: Tools;
  /** A data set whose every file has the digest that was signed. */
  dataSet(link: FileDigest): DataSet | undefined;
  /** Those that were signed as they are, and do not open. */
  unreadable: { folder: string; cause: string }[];
  /** The path of a net, a checkpoint or a book with this digest. */
  file(link: Partial<FileDigest>): Promise<string | undefined>;
}

/** `intact` has the folders that the check has verified. No other is read, as its index could name any file. */
export async function openCase(
  manifest: Manifest,
  intact: string[],
  options: Case['options'] & { net: string },
  tools: Tools,
): Promise<Case> {
  const [sets, unreadable]: [DataSet[], Case['unreadable']] = [[], []];
  for (const folder of intact)
    await tools.openDataSet(folder).then(
      (set) => sets.push(set),
      (error) => unreadable.push({ folder, cause: toIgnError(error).message }),
    );
  const { files } = await lookIn(
    options.data.filter((path) => !isDataSet(path)),
    tools.openDataSet,
  );
  const places = [...new Set([...options.data, ...[options.net, ...intact].map((path) => dirname(path))])];

  async function file({ name, sha256 = '' }: Partial<FileDigest>): Promise<string | undefined> {
    const byName = name === undefined ? [] : places.map((place) => join(place, basename(name)));
    for (const path of [files.get(sha256) ?? [], byName].flat()) {
      if (isFile(path) && (await sha256File(path, options.signal)) === sha256) return path;
    }
    return undefined;
  }
  return {
    manifest,
    options,
    tools,
    file,
    unreadable,
    dataSet: ({ sha256 }) => sets.find((set) => set.sha256 === sha256),
  };
}

export function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

export const NOT_AT_HAND = 'is not among the data given, or its files are not those that were signed';
