// The results of the data commands, for people.
import type { Distribution, QueryResult, Inspection } from '@ign-train/core/internal';
import type { WrittenDataSet } from '../data/sample.js';
import { cellText, columns, fields } from './text.js';

const BAR_WIDTH = 30;

export const grouped = (count: number): string => count.toLocaleString('en-US');

export const dataSetText = ({ folder, positions, games }: WrittenDataSet): string =>
  `${folder}: ${grouped(positions)} positions${games ? ` in ${grouped(games)} game${games > 1 ? 's' : ''}` : ''}`;

function histogram(name: string, { min, median, mean, max, bins }: Distribution): string {
  const total = bins.reduce((sum, { count }) => sum + count, 0);
  const largest = Math.max(...bins.map(({ count }) => count));
  const lines = bins.map(({ from, to, count }) => {
    const share = `${((100 * count) / total).toFixed(1)}%`;
    return `${String(from).padStart(7)} to ${String(to).padEnd(6)}${share.padStart(6)} ${'█'.repeat(Math.round((BAR_WIDTH * count) / largest))}`.trimEnd();
  });
  return [`${name}: ${min} to ${max}, median ${median}, mean ${mean}`, ...lines].join('\n');
}

function valueText(value: unknown): string {
  if (typeof value === 'number') return grouped(value);
  if (typeof value !== 'object' || value === null) return String(value ?? 'none');
  return Object.entries(value)
    .map(([name, part]) => `${name} ${valueText(part)}`)
    .join(', ');
}

export function inspectionText(inspection: Inspection): string {
  const values: Record<string, string> = {};
  const histograms = [];
  for (const [name, value] of Object.entries(inspection)) {
    if (value?.bins) histograms.push(histogram(name, value));
    else if (name !== 'warnings')
      values[name.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`)] = valueText(value);
  }
  return [fields(values), ...histograms].join('\n\n');
}

export function tableText({ columns: names, rows }: QueryResult): string {
  const cells = rows.map((row) => names.map((name) => (row[name] === null ? 'NULL' : cellText(row[name]))));
  const areNumbers = names.map((name) => rows.some((row) => typeof row[name] === 'number'));
  return columns([names, ...cells], areNumbers);
}
