import { randomInt } from 'node:crypto';
import { DataSet, isDataSet } from '@ign-train/core';
import { seedOfJournal } from './journal.js';

/** The seed of the run that the folder holds, or else a new one, so that two runs do not play the same games. */
export async function seedFor(folder: string): Promise<number> {
  const run = isDataSet(folder) ? ((await DataSet.open(folder)).index.details?.run as { seed?: number }) : undefined;
  return run?.seed ?? (await seedOfJournal(folder)) ?? randomInt(2 ** 32);
}
