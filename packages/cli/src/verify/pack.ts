// Gathers what a director needs to verify a net, and nothing else. A file gets in only by a digest of the lineage.
import { constants, existsSync, readdirSync } from 'node:fs';
import { copyFile, mkdir, realpath, rm, rmdir, stat } from 'node:fs/promises';
import { basename, dirname, extname, join, resolve } from 'node:path';
import { IgnError } from '@ign-train/base';
import { toIgnError, renameFile, settle, temporaryPath } from '@ign-train/base/internal';
import { findManifest, readManifest } from '@ign-train/provenance';
import {
  manifestPath,
  verifyShards,
  type FileDigest,
  type Statement,
  fileLabel,
  isOnlyDeclared,
  MANIFEST_SUFFIX,
  parseIndex,
  readIndexBytes,
} from '@ign-train/provenance/internal';
import { safeName } from './case.js';
import { isMadeAgainExactly, parentsFirst } from './derivations.js';
import { packOptions, type PackOptions } from './options.js';
import { checkpointsOf, filesOf, requirePaths, search, type AtHand } from './search.js';

export interface Packed {
  out: string;
  /** The path of the net in it. */
  net: string;
  files: number;
  bytes: number;
  /** The samples and mixes, which `verify` makes again. */
  leftOut: string[];
  /** With `partial`: what was not found. */
  missing: string[];
}

/** What goes in, by its path in the submission, and what is missing. */
interface Contents {
  files: Map<string, string>;
  missing: string[];
}

function addFile({ files, missing }: Contents, file: FileDigest, { files: found }: AtHand): void {
  const path = found.get(file.sha256);
  if (!path) return void missing.push(fileLabel(file));
  // An engine may know a net's format by its ending.
  const name = file.name === undefined || file.name === basename(path) ? basename(path) : file.name + extname(path);
  files.set(join('files', `${file.sha256.slice(0, 8)}-${safeName(name)}`), path);
}

async function addDataSet(
  contents: Contents,
  set: Statement<'data-set'>,
  to: string,
  atHand: AtHand,
  { signal }: PackOptions,
): Promise<void> {
  const { sha256, predicate } = set;
  const folder = atHand.sets.get(sha256);
  if (!folder) return void contents.missing.push(`the data set ${fileLabel(set)}`);
  const { faults } = await verifyShards(folder, { ...predicate, sha256 }, { leavesOutside: true, signal });
  if (faults.length > 0) throw new IgnError('DATA_CHANGED', `${folder}: ${faults[0]}`);
  contents.files.set(join(to, 'index.json'), join(folder, 'index.json'));
  if (await findManifest(folder)) contents.files.set(join(to, basename(manifestPath(folder))), manifestPath(folder));
  for (const { file, sha256, external } of parseIndex(await readIndexBytes(folder))!.files) {
    if (external === true) addFile(contents, { name: basename(file), sha256 }, atHand);
    else contents.files.set(join(to, file), join(folder, file));
  }
}

/** The folder appears only when it is whole. Gives the bytes in it. */
async function writeFolder(
  out: string,
  files: Contents['files'],
  { signal, onProgress }: PackOptions,
): Promise<number> {
  const temporary = temporaryPath(resolve(out));
  let bytes = 0;
  try {
    for (const [done, [name, from]] of [...files].entries()) {
      signal?.throwIfAborted();
      onProgress?.({ task: 'copying', done, total: files.size, unit: 'files' });
      await mkdir(dirname(join(temporary, name)), { recursive: true });
      await copyFile(from, join(temporary, name), constants.COPYFILE_FICLONE);
      bytes += (await stat(from)).size;
    }
    if (existsSync(out)) await rmdir(out);
    await renameFile(temporary, out);
    return bytes;
  } catch (error) {
    await rm(temporary, { recursive: true, force: true });
    throw toIgnError(error, out);
  }
}

export async function pack(path: string, given: PackOptions): Promise<Packed> {
  const options = await settle(packOptions, { ...given, net: path });
  const { net, data, out, checkpoints, partial } = options;
  if (existsSync(out) && !((await stat(out)).isDirectory() && readdirSync(out).length === 0))
    throw new IgnError(
      'ALREADY_EXISTS',
      `${out}: already exists; a submission needs a new folder, so that nothing else gets in`,
    );
  await requirePaths(data);
  const manifest = await readManifest(net);
  const atHand = await search(manifest, { net, roots: data, areOwn: true, wantsCheckpoints: checkpoints }, options);

  const top = basename(resolve(net));
  const contents: Contents = { files: new Map(), missing: [] };
  const leftOut: string[] = [];
  if (manifest.head.kind !== 'data-set') {
    const owner = existsSync(manifestPath(net)) ? net : await realpath(net);
    contents.files.set(top, net).set(top + MANIFEST_SUFFIX, manifestPath(owner));
  }
  /** By statement: the data sets that the director will have, or can make. */
  const had = new Set<string | undefined>();
  for (const set of parentsFirst(manifest).filter((one) => !isOnlyDeclared(one))) {
    const isHead = set === manifest.head;
    const to = isHead ? top : join('data', `${safeName(set.name)}-${set.sha256.slice(0, 8)}`);
    const isMadeAgain =
      !isHead && isMadeAgainExactly(set) && set.predicate.parents.every(({ statement }) => had.has(statement));
    if (isMadeAgain) leftOut.push(fileLabel(set));
    else await addDataSet(contents, set, to, atHand, options);
    if (isMadeAgain || atHand.sets.has(set.sha256)) had.add(set.id);
  }
  for (const file of [...filesOf(manifest), ...(checkpoints ? checkpointsOf(manifest) : [])])
    addFile(contents, file, atHand);

  const { files, missing } = contents;
  if (missing.length > 0 && !partial) {
    const advice = 'name the folders that hold them with --data, or give --partial to go on without';
    throw new IgnError('FILE_NOT_FOUND', `${net}: not in ${data.join(', ')}: ${missing.join(', ')}; ${advice}`);
  }
  return {
    out,
    net: join(out, top),
    files: files.size,
    bytes: await writeFolder(out, files, options),
    leftOut,
    missing,
  };
}
