import { statSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { IgnError } from '@ign-train/base';
import { toIgnError, makeScratchFolder } from '@ign-train/base/internal';
import type { DataSet } from '@ign-train/core';
import { givenFlag, type ReadOptions } from '@ign-train/core/internal';
import { gameOfFiles, openDataSet } from './games.js';

export function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch (error) {
    throw toIgnError(error, path);
  }
}

/** A data set says how it is to be read. Passing over an option in silence would leave its data wrong. */
export function refuseFileOptions(folder: string, options: ReadOptions): void {
  const flag = givenFlag(options);
  if (!flag) return;
  throw new IgnError('BAD_ARGUMENT', `${folder}: ${flag} applies to files, not to a data set; import its files again`);
}

export async function withScratchFolder<T>(work: (folder: string) => Promise<T>): Promise<T> {
  const folder = await makeScratchFolder('data');
  try {
    return await work(folder);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

/** Opens a data set, or makes one of a file for as long as `work` runs. */
export async function withDataSet<T>(
  path: string,
  options: ReadOptions,
  work: (dataSet: DataSet) => Promise<T>,
): Promise<T> {
  if (isFolder(path)) {
    refuseFileOptions(path, options);
    return work(await openDataSet(path));
  }
  const game = await gameOfFiles([path], options.format);
  return withScratchFolder(async (folder) => {
    await game.importFiles([path], folder, options);
    return work(await openDataSet(folder));
  });
}
