import { randomInt } from 'node:crypto';
import { DataSet } from '@ign-train/core';
import { isDataSet } from '@ign-train/core/internal';
import type { Source } from '@ign-train/provenance';
import { seedOfJournal } from './journal.js';

/** What decides the games of the run that the folder holds, if it holds one. */
export async function runIn(folder: string): Promise<Partial<Source> | undefined> {
  return isDataSet(folder) ? ((await DataSet.open(folder)).index.details?.run as Partial<Source>) : undefined;
}

/** The seed of that run, or else a new one, so that two runs do not play the same games. */
export async function seedFor(folder: string): Promise<number> {
  return (await runIn(folder))?.seed ?? (await seedOfJournal(folder)) ?? randomInt(2 ** 32);
}
