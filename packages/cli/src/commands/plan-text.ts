import { formatCount } from '@ign-train/base/internal';
import type { PlannedStep, RecipePlan } from '../recipe/dry-run.js';
import { columns } from './text.js';

type Units = [name: string, size: number][];

const TIME: Units = [
  ['days', 86400],
  ['h', 3600],
  ['min', 60],
  ['s', 1],
];
const SPACE: Units = [
  ['TB', 1e12],
  ['GB', 1e9],
  ['MB', 1e6],
  ['kB', 1e3],
];

function rough(value: number | null, units: Units): string {
  if (value === null) return 'unknown';
  const [name, size] = units.find(([, size]) => value >= 2 * size) ?? units.at(-1)!;
  return `${Number(Math.ceil(value / size).toPrecision(2))} ${name}`;
}

function total(steps: PlannedStep[], field: 'seconds' | 'bytes', units: Units): string {
  const sum = steps.reduce((sum, step) => sum + (step[field] ?? 0), 0);
  return `${steps.some((step) => step[field] === null) ? 'over ' : ''}${rough(sum, units)}`;
}

export function describePlan({ out, steps, policy, accepted, violations, notes }: RecipePlan): string {
  const rows = [
    ['step', 'positions', 'time', 'disk'],
    ...steps.map(({ action, name, done, positions, seconds, bytes }) => [
      `${action} ${name}`,
      positions === null ? '' : formatCount(positions),
      ...(done ? ['done', ''] : [rough(seconds, TIME), rough(bytes, SPACE)]),
    ]),
    ['total', '', total(steps, 'seconds', TIME), total(steps, 'bytes', SPACE)],
  ];
  return [
    columns(rows),
    `\nThese are rough figures from short trials. The results would go to ${out}.\n`,
    ...notes.map((note) => `note: ${note}`),
    ...violations.map(({ rule, message }) => `rule ${rule}: ${message}`),
    `the planned sources would be ${accepted ? 'accepted' : 'rejected'} under the ${policy} policy`,
  ].join('\n');
}
