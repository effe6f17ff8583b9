import { refuse } from './limits.js';
import type { NetDescription } from './types.js';

/** What version 1 lacks: each finds its key in a description, or nothing. */
const VERSION_2_KEYS: ((description: NetDescription) => string | undefined)[] = [
  ({ engine }) => engine && 'engine',
  ({ rawFile }) => rawFile && 'rawFile',
];

/** Unless given, the lowest version that has all its keys, so that a description keeps its digest in later releases. */
export function versionOf(description: NetDescription): 1 | 2 {
  const newer = VERSION_2_KEYS.map((find) => find(description)).find(Boolean);
  if (newer && description.version === 1) refuse(newer, 'needs "version: 2"');
  return description.version ?? (newer ? 2 : 1);
}
