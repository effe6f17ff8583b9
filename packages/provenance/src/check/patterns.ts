import { existsSync, lstatSync, readFileSync } from 'node:fs';
import { basename, dirname, join, normalize, sep } from 'node:path';
import { IgnError } from '@ign-train/base';
import { matchPattern } from '@ign-train/base/internal';
import { isFolder, MANIFEST_SUFFIX, readManifestFile } from '../sign/read.js';

/** Something that a pattern seems to cover, and that was not taken for a net. */
export interface Skipped {
  path: string;
  reason: string;
  /** It could hold a net, and so fails a check. */
  mayBeNet: boolean;
}

const HOUSEKEEPING = /^(\.(git)?keep|\.git(ignore|attributes)|\.DS_Store|(README|LICENSE)(\.md|\.txt)?)$/i;
/** No net is this small, so none can hide under such a name. */
const MAX_HOUSEKEEPING_BYTES = 16 << 10;

function isHousekeeping(path: string): boolean {
  if (!HOUSEKEEPING.test(basename(path)) || existsSync(path + MANIFEST_SUFFIX)) return false;
  const status = lstatSync(path);
  return status.isFile() && status.size <= MAX_HOUSEKEEPING_BYTES && !readFileSync(path).includes(0);
}

const isManifest = (path: string): Promise<boolean> => readManifestFile(path).then(Boolean, () => false);

/** Why a file or a folder is no net to check, wherever it lies. */
async function skipAnywhere(path: string): Promise<Skipped | undefined> {
  // A pattern does not follow a link, so nothing lists what lies behind one.
  if (isFolder(path)) return { path, reason: 'it is a folder', mayBeNet: lstatSync(path).isSymbolicLink() };
  if (path.endsWith(MANIFEST_SUFFIX)) {
    const reason = 'it is named like a manifest, and no net that is checked has it';
    return { path, reason, mayBeNet: !(await isManifest(path)) };
  }
  return isHousekeeping(path) ? { path, reason: 'it is not a net', mayBeNet: false } : undefined;
}

/** Other programs' folders, unless the pattern names them. Inside a folder that it names, `node_modules` is a hiding place. */
function skipForeign(path: string, pattern: string): Skipped | undefined {
  const foreign = ['.git', 'node_modules'].find((name) => path.split(sep).includes(name) && !pattern.includes(name));
  const namesFolder = /^[^*?[{]*[^*?[{.\\/][\\/]/.test(pattern);
  return foreign ? { path, reason: `it is in ${foreign}`, mayBeNet: foreign !== '.git' && namesFolder } : undefined;
}

const match = (pattern: string): Promise<string[]> => matchPattern(pattern, { dot: true });

async function expand(pattern: string): Promise<{ paths: string[]; skipped: Skipped[] }> {
  const isLiteral = lstatSync(pattern, { throwIfNoEntry: false }) !== undefined;
  const namesManifest = pattern.endsWith(MANIFEST_SUFFIX) && !pattern.endsWith(`manifest${MANIFEST_SUFFIX}`);
  const paths = isLiteral ? [namesManifest ? pattern.slice(0, -MANIFEST_SUFFIX.length) : pattern] : [];
  const skipped: Skipped[] = [];
  if (!/[*?[{]/.test(pattern)) {
    if (isLiteral) return { paths, skipped };
    throw new IgnError('FILE_NOT_FOUND', `${pattern}: no such file or folder`);
  }
  // A file may really be named `*.bin`, and must not hide the others.
  const matches = new Set(await match(pattern));
  const below = await match(join(dirname(pattern), '**', basename(pattern)));
  for (const path of new Set([...matches, ...below])) {
    const foreign = skipForeign(path, pattern);
    const other = foreign?.mayBeNet === false ? foreign : ((await skipAnywhere(path)) ?? foreign);
    const isListed = matches.has(path) && !(isFolder(path) && pattern.includes('**'));
    if (other && (isListed || other.mayBeNet)) skipped.push(other);
    if (other) continue;
    if (matches.has(path)) paths.push(path);
    else skipped.push({ path, reason: 'it is in a subfolder; ** in the pattern would reach it', mayBeNet: true });
  }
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
  const paths = new Map<string, string>();
  const skipped = new Map<string, Skipped>();
  for (const pattern of patterns) {
    const found = await expand(pattern);
    for (const path of found.paths) if (!paths.has(normalize(path))) paths.set(normalize(path), path);
    for (const entry of found.skipped) skipped.set(normalize(entry.path), entry);
  }
  for (const path of paths.keys()) for (const used of [path, path + MANIFEST_SUFFIX]) skipped.delete(used);
  return { paths: [...paths.values()], skipped: [...skipped.values()] };
}
