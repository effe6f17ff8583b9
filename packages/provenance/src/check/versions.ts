// Engine names and version ranges. Whatever is in doubt is "not placed", and the policy then rejects it.

export type Version = number[];

const NUMBERS = String.raw`\d{1,9}(?:\.\d{1,9}){0,3}`;
const BOUND = String.raw`(>=|<=|>|<|=)? ?(${NUMBERS})`;

/** A version, or bounds that must all hold: `2.7.0`, `>=2.6.0`, `>=3.0.0 <3.5.0`. */
export const RANGE_PATTERN = `^${BOUND}( +${BOUND})*$`;

const toVersion = (text: string): Version => text.split('.').map(Number);

function compare(a: Version, b: Version): number {
  for (let i = 0; i < Math.max(a.length, b.length); i++) {
    if ((a[i] ?? 0) !== (b[i] ?? 0)) return (a[i] ?? 0) - (b[i] ?? 0);
  }
  return 0;
}

const bounds = new RegExp(BOUND, 'g');

export function inRange(version: Version, range: string): boolean {
  return [...range.matchAll(bounds)].every(([, operator = '=', bound]) => {
    const order = compare(version, toVersion(bound));
    return operator.includes(order < 0 ? '<' : order > 0 ? '>' : '=');
  });
}

/** If any version is in a range, then so is one of its bounds, the version just above one, or the lowest of all. */
export function isEmptyRange(range: string): boolean {
  const limits = [...range.matchAll(bounds)].map(([, , bound]) => toVersion(bound));
  const justAbove = (version: Version): Version => [0, 1, 2, 3].map((at) => (version[at] ?? 0) + Number(at === 3));
  return ![[0], ...limits, ...limits.map(justAbove)].some((version) => inRange(version, range));
}

const tidy = (name: string): string => name.normalize().trim().replace(/\s+/g, ' ');

/**
 * What follows an engine's name, or undefined for another engine. Only a version may follow, so `Igel Killer 3` is no
 * more Igel than `NotIgel 3` is.
 */
export function afterName(reported: string, engine: string): string | undefined {
  const full = tidy(reported).toLowerCase();
  const name = tidy(engine).toLowerCase();
  if (!full.startsWith(name)) return undefined;
  const rest = full.slice(name.length);
  // Two engines in one name. Brackets hold build details, as in `(NNUE, AVX2)`.
  if (/ [+&]|\band\b|, ?[a-z]/.test(rest.replace(/\(.*?\)/g, ''))) return undefined;
  return rest === '' ? '' : /^[ _-]+(?:v\.? ?|version )?((?:\d|dev).*)$/.exec(rest)?.[1];
}

/**
 * The release that `afterName` left: `2.6.0 64 bmi2` is 2.6.0. `ranges` tells how this engine numbers its releases, so
 * that the 64 of `Igel 64 BMI2` does not pass for a late version.
 */
export function placeVersion(text: string, ranges: string[]): Version | undefined {
  const [, numbers, build = ''] = new RegExp(`^(${NUMBERS})( .*)?$`).exec(text) ?? [];
  if (!numbers || /(^|[^a-z\d.])v?\d+\.\d|\b(dev|alpha|beta|pre|rc\d*)\b/.test(build)) return undefined;
  const version = toVersion(numbers);
  return version.length === 1 && ranges.some((range) => /\d\.\d+\.\d/.test(range)) ? undefined : version;
}

/** `Igel 2.6.0 64 BMI2` as a table shows it: `Igel` and `2.6.0`. */
export function splitName(reported: string): { engine: string; version?: string } {
  const [, engine, version] = /^(.+?) v?(\d\S*|dev\S*)/.exec(tidy(reported)) ?? [];
  return version ? { engine, version } : { engine: tidy(reported) };
}
