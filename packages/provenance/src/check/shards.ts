import { realpath, stat } from 'node:fs/promises';
import { isAbsolute, join, relative, resolve, sep, win32 } from 'node:path';
import { IgnError } from '@ign-train/base';
import { toIgnError, readLimited, sha256, sha256File } from '@ign-train/base/internal';
import { readPlaces } from '../sign/private-paths.js';
import { requirePlainFile } from '../sign/read.js';

const MAX_INDEX_BYTES = 256 << 20;
const OUTSIDE = 'lies outside the data set; allow the folder that holds it with --external';

export interface ShardOptions {
  /** Shards that were hashed in place are read only under these folders: their paths come from a stranger's index. */
  external?: string[] | 'anywhere';
  /** List those that may not be read, in place of calling them faults. */
  leavesOutside?: boolean;
  signal?: AbortSignal;
}

export interface ListedFile {
  file: string;
  sha256: string;
  bytes: number;
  external?: boolean;
}

function isWithin(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return !isAbsolute(way) && way.split(sep)[0] !== '..';
}

async function pathFault(
  folder: string,
  { file, external }: ListedFile,
  options: ShardOptions,
): Promise<string | undefined> {
  if (external === true) {
    const roots = options.external ?? [];
    if (roots === 'anywhere') return undefined;
    const path = roots.length > 0 && (await realpath(resolve(folder, file)));
    for (const root of roots) if (isWithin(await realpath(root), path as string)) return undefined;
    return OUTSIDE;
  }
  if (win32.isAbsolute(file)) return 'is an absolute path';
  if (file.split(/[\\/]/).includes('..')) return 'has ".." in its path';
  const path = join(folder, file);
  return (await realpath(path)) === resolve(path) ? undefined : 'is a symbolic link';
}

async function fileFault(folder: string, entry: ListedFile, options: ShardOptions): Promise<string | undefined> {
  try {
    const fault = await pathFault(folder, entry, options);
    if (fault) return fault;
    const path = resolve(folder, entry.file);
    const status = await stat(path);
    if (!status.isFile()) return 'is not a plain file';
    const isSame = status.size === entry.bytes && (await sha256File(path, options.signal)) === entry.sha256;
    return isSame ? undefined : 'differs from the one that was signed';
  } catch (error) {
    options.signal?.throwIfAborted();
    const { code, message } = toIgnError(error);
    return code === 'FILE_NOT_FOUND' ? 'is missing' : `cannot be read: ${message}`;
  }
}

export async function readIndexBytes(folder: string): Promise<Buffer> {
  const path = join(folder, 'index.json');
  await requirePlainFile(path);
  return readLimited(path, MAX_INDEX_BYTES);
}

interface Index {
  game?: string;
  positions: number;
  files: ListedFile[];
}

/** What a check needs of an index. Undefined where the bytes are not one. */
export function parseIndex(bytes: Buffer): Index | undefined {
  try {
    const { game, positions, shards, attachments = [] } = JSON.parse(bytes.toString());
    const files: ListedFile[] = [...shards, ...attachments];
    return files.every(({ file }) => typeof file === 'string') ? { game, positions, files } : undefined;
  } catch {
    return undefined;
  }
}

export interface CheckedShards {
  /** How many were hashed. */
  files: number;
  faults: string[];
  outside: ListedFile[];
}

/** Hashes every file that a data set's index lists, and says what is wrong with each that fails. */
export async function verifyShards(
  folder: string,
  signed: { sha256: string; positions: number; game?: string },
  options: ShardOptions = {},
): Promise<CheckedShards> {
  const bytes = await readIndexBytes(folder);
  if (sha256(bytes) !== signed.sha256)
    throw new IgnError('WRONG_SUBJECT', `${folder}: index.json changed while in use`);
  const index = parseIndex(bytes);
  if (!index) return { files: 0, faults: ['index.json is not the index of a data set'], outside: [] };
  const faults: string[] = [];
  const outside: ListedFile[] = [];
  if (index.positions !== signed.positions)
    faults.push(`index.json does not count the ${signed.positions} positions claimed`);
  if (signed.game && index.game && index.game !== signed.game) faults.push(`index.json is not one of ${signed.game}`);
  const realFolder = await realpath(folder);
  const places = await readPlaces(folder);
  for (const entry of index.files) {
    const file = (entry.external === true && places.get(entry.sha256)) || entry.file;
    const fault = await fileFault(realFolder, { ...entry, file }, options);
    if (fault === OUTSIDE && options.leavesOutside) outside.push(entry);
    else if (fault) faults.push(`shard ${entry.file} ${fault}`);
  }
  return { files: index.files.length - outside.length, faults, outside };
}
