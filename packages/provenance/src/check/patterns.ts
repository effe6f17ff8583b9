import { existsSync, lstatSync, readFileSync } from 'node:fs';
import { basename, dirname, join, normalize, sep } from 'node:path';
import { IgnError } from '@ign-train/base';
import { matchPattern } from '@ign-train/base/internal';
import { isFolder, MANIFEST_SUFFIX } from '../sign/read.js';

/** Something that a pattern seems to cover, and that was not taken for a net. */
export interface Skipped {
  path: string;
  reason: string;
}

const HOUSEKEEPING = /^(\.(git)?keep|\.git(ignore|attributes)|\.DS_Store|(README|LICENSE)(\.md|\.txt)?)$/i;
/** No net is this small, so none can hide under such a name. */
const MAX_HOUSEKEEPING_BYTES = 16 << 10;

function isHousekeeping(path: string): boolean {
  if (!HOUSEKEEPING.test(basename(path)) || existsSync(path + MANIFEST_SUFFIX)) return false;
  const status = lstatSync(path);
  return status.isFile() && status.size <= MAX_HOUSEKEEPING_BYTES && !readFileSync(path).includes(0);
}

/** Why a match is not checked, if it is not. A folder that the pattern itself names is wanted. */
function reasonToSkip(path: string, pattern: string): string | undefined {
  const foreign = ['.git', 'node_modules'].find((name) => path.split(sep).includes(name) && !pattern.includes(name));
  if (foreign) return `it is in ${foreign}`;
  if (isFolder(path)) return pattern.includes('**') ? '' : 'it is a folder';
  if (path.endsWith(MANIFEST_SUFFIX)) return 'it is named like a manifest, and no net that is checked has it';
  return isHousekeeping(path) ? 'it is not a net' : undefined;
}

const match = (pattern: string): Promise<string[]> => matchPattern(pattern, { dot: true });

async function expand(pattern: string): Promise<{ paths: string[]; skipped: Skipped[] }> {
  const isLiteral = lstatSync(pattern, { throwIfNoEntry: false }) !== undefined;
  const isManifest = pattern.endsWith(MANIFEST_SUFFIX) && !pattern.endsWith(`manifest${MANIFEST_SUFFIX}`);
  const paths = isLiteral ? [isManifest ? pattern.slice(0, -MANIFEST_SUFFIX.length) : pattern] : [];
  const skipped: Skipped[] = [];
  if (!/[*?[{]/.test(pattern)) {
    if (isLiteral) return { paths, skipped };
    throw new IgnError('FILE_NOT_FOUND', `${pattern}: no such file or folder`);
  }
  // A file may really be named `*.bin`, and must not hide the others.
  const matches = new Set(await match(pattern));
  for (const path of matches) {
    const reason = reasonToSkip(path, pattern);
    if (reason === undefined) paths.push(path);
    else if (reason) skipped.push({ path, reason });
  }
  const below = await match(join(dirname(pattern), '**', basename(pattern)));
  for (const path of below.filter((path) => !matches.has(path) && reasonToSkip(path, pattern) === undefined))
    skipped.push({ path, reason: 'it is in a subfolder; ** in the pattern would reach it' });
  if (paths.length > 0) return { paths, skipped };
  const [first] = skipped;
  throw new IgnError(
    'NO_MATCH',
    `no file matches ${pattern}${first ? `, but for ${first.path}: ${first.reason}` : ''}`,
  );
}

/** Expands `*` and `**` where no shell did, and says what it left out. A pattern that matches no net is an error. */
export async function expandPatterns(patterns: string[]): Promise<{ paths: string[]; skipped: Skipped[] }> {
  if (patterns.length === 0) throw new IgnError('NO_MATCH', 'name at least one net');
  const [paths, skipped] = [new Map<string, string>(), new Map<string, Skipped>()];
  for (const pattern of patterns) {
    const found = await expand(pattern);
    for (const path of found.paths) if (!paths.has(normalize(path))) paths.set(normalize(path), path);
    for (const entry of found.skipped) skipped.set(normalize(entry.path), entry);
  }
  for (const path of paths.keys()) for (const used of [path, path + MANIFEST_SUFFIX]) skipped.delete(used);
  return { paths: [...paths.values()], skipped: [...skipped.values()] };
}
