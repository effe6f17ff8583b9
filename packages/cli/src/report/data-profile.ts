import { basename } from 'node:path';
import type { TaskOptions } from '@ign-train/base';
import type { Block, DataSet, Distribution } from '@ign-train/core';
import { gameOf } from '../data/games.js';

export interface DataProfile {
  name: string;
  positions: number;
  /** How many of them the rest is about. */
  sampled: number;
  warnings: string[];
  /** By title: each bar's label and its share of the positions, in percent. */
  histograms: Record<string, [label: string, percent: number][]>;
}

const SAMPLED_BLOCKS = 4;

/** The same data set, except that reading it gives only a few evenly spaced blocks. */
function sampleOf(set: DataSet): DataSet {
  const count = Math.min(SAMPLED_BLOCKS, set.blocks.length);
  return Object.assign(Object.create(set), {
    async *[Symbol.asyncIterator](): AsyncGenerator<Block> {
      for (let i = 0; i < count; i++) yield await set.readBlock(Math.floor(((i + 0.5) * set.blocks.length) / count));
    },
  });
}

export async function profileData(set: DataSet, { signal }: TaskOptions): Promise<DataProfile> {
  const inspection = await gameOf(set).inspect(sampleOf(set), { signal });
  const { positions: sampled, warnings = [] } = inspection;
  const histograms: DataProfile['histograms'] = {};
  for (const [title, value] of Object.entries(inspection) as [string, Distribution | Record<string, number> | null][]) {
    if (!value || !['score', 'ply', 'pieces', 'result'].includes(title)) continue;
    const counts: [string, number][] = Array.isArray(value.bins)
      ? value.bins.map(({ from, to, count }) => [from === to ? `${from}` : `${from} to ${to}`, count])
      : Object.entries(value);
    histograms[title] = counts.map(([label, count]) => [label, (100 * count) / sampled]);
  }
  return { name: basename(set.folder), positions: set.index.positions, sampled, warnings, histograms };
}
