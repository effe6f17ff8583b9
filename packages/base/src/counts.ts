import { IgnError } from './errors.js';

const suffixZeros: Record<string, number> = { '': 0, k: 3, m: 6, b: 9, g: 9 };

/** Reads a whole number as people write it: `500m`, `2.3b`, `1e6`, `1_000_000` or `1,000,000`. */
export function parseCount(text: string | number): number {
  const plain = String(text)
    .trim()
    .toLowerCase()
    .replace(/(?<=\d)[_,](?=\d{3}(?!\d))/g, '');
  const [, digits, exponent = '0', suffix = ''] = /^(\d+(?:\.\d+)?)(?:e\+?(\d+))? ?([kmbg]?)$/.exec(plain) ?? [];
  const count = Number(`${digits}e${Number(exponent) + suffixZeros[suffix]}`);
  if (Number.isSafeInteger(count)) return count;
  throw new IgnError('BAD_COUNT', `"${text}" is not a whole number such as 16384, 500m, 2.3b or 1e6`);
}

/** Three significant digits: `812`, `45.1k`, `2.3b`. */
export function formatCount(count: number): string {
  const rounded = Number(count.toPrecision(3));
  const [unit, suffix] = (
    [
      [1e9, 'b'],
      [1e6, 'm'],
      [1e3, 'k'],
    ] as const
  ).find(([size]) => rounded >= size) ?? [1, ''];
  return `${Number((rounded / unit).toPrecision(3))}${suffix}`;
}
