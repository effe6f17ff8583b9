import { basename } from 'node:path';
import type { TaskOptions } from '@ign-train/base';
import type { DataSet, Distribution } from '@ign-train/core';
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

export async function profileData(set: DataSet, { signal }: TaskOptions): Promise<DataProfile> {
  const inspection = await gameOf(set).inspect(set.glance(), { signal });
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
