import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { UNIT_NOTE } from '@ign-train/chess/internal';
import { IgnError } from '@ign-train/base';
import { type TaskOptions, settle, type OptionsOf } from '@ign-train/base/internal';
import { labelSettings } from '@ign-train/core/internal';
import { readArtifact, type Artifact, type Source } from '@ign-train/provenance';
import { manifestPath, requireWholeName } from '@ign-train/provenance/internal';
import { importOptions, type declarationOptions } from '../options/data.js';
import { gameOfFiles } from './games.js';
import { isFolder, refuseFileOptions, withScratchFolder } from './paths.js';
import { unsignedImport } from './unsigned-import.js';
import { derive, describe, type WrittenDataSet } from './sample.js';

export type Declaration = OptionsOf<typeof declarationOptions>;
export interface ImportOptions extends OptionsOf<typeof importOptions, 'files' | 'out'>, TaskOptions {}

export interface ImportResult extends WrittenDataSet {
  /** Bad records. */
  skipped: number;
  /** Games whose result was left unknown, because it did not come from play. */
  forfeits?: number;
}

function checkDeclaration({ source, origin, evaluation, net }: ImportOptions): void {
  const refuse = (message: string): never => {
    throw new IgnError('BAD_ARGUMENT', message);
  };
  if ([source, origin].some((text) => text !== undefined && !/^\s*\S.{0,199}$/.test(text)))
    refuse('a source or an origin is one line of 1 to 200 characters');
  if (source !== undefined) requireWholeName(source);
  if (net && evaluation === 'hce') refuse(`the evaluation cannot be both handcrafted and the net ${net}`);
}

/** `formatOrigin` is where such files come from, if their format says. */
export function declaredSource(
  { source, origin, evaluation, depth, nodes }: Declaration,
  game: string,
  teacher?: Artifact,
  formatOrigin?: string,
): Omit<Source, 'positions'> {
  return {
    evidence: 'declared',
    engine: source ? { name: source.trim() } : undefined,
    origin: origin ?? (source ? undefined : formatOrigin),
    evaluation: evaluation ?? (teacher && game === 'chess' ? 'nnue' : undefined),
    teacher: teacher && { evidence: 'declared', name: teacher.name, sha256: teacher.sha256 },
    depth,
    nodes,
  };
}

async function importFiles(paths: string[], out: string, options: ImportOptions): Promise<ImportResult> {
  const teacher = options.net === undefined ? undefined : await readArtifact(options.net);
  const game = await gameOfFiles(paths, options.format);
  const { index, files, origin } =
    (await unsignedImport(paths, out, options)) ?? (await game.importFiles(paths, out, options));
  const skipped = files.reduce((sum, file) => sum + (file.skipped ?? 0), 0);
  const forfeits = files.reduce((sum, file) => sum + (file.forfeits ?? 0), 0) || undefined;
  const { solve } = options;
  const settings = { skipped, forfeits, ...labelSettings(options) };
  const source: Source = {
    ...declaredSource(options, game.game, teacher, origin),
    solvedEmpties: solve || undefined,
    scoreUnit: index.scoreUnit,
    positions: index.positions,
    games: index.games,
    files: files.map(({ path, sha256 }) => ({ name: basename(path), sha256 })),
    settings: Object.values(settings).some(Boolean) || solve !== undefined ? settings : undefined,
  };
  const written = await describe(out, index, { sources: [source], teachers: teacher && [teacher] }, options.signing);
  return { ...written, skipped, ...(forfeits && { forfeits }) };
}

/**
 * Makes a data set, with its manifest, from files. A data set among `paths` becomes a parent and keeps its own sources:
 * the declaration covers only the files.
 */
export async function importData(inputs: string[], out: string, given: ImportOptions = {}): Promise<ImportResult> {
  const { files: paths, ...options } = await settle(importOptions, { ...given, files: inputs, out });
  checkDeclaration(options);
  if (paths.length === 0) throw new IgnError('BAD_ARGUMENT', 'there is nothing to import');
  const folders = paths.filter(isFolder);
  // A pattern takes in the notes of units too, which are read with their files.
  const isNote = (path: string): boolean =>
    path.endsWith(UNIT_NOTE) && paths.includes(path.slice(0, -UNIT_NOTE.length));
  const files = paths.filter((path) => !isFolder(path) && !isNote(path));
  if (folders.length === 0) return importFiles(files, out, options);

  const { source, origin, depth, nodes, evaluation, net, inPlace, signing, signal, onProgress, onWarning } = options;
  if (inPlace) throw new IgnError('NOT_IN_PLACE', `${folders[0]}: a data set cannot be imported in place`);
  if (files.length === 0) refuseFileOptions(folders[0], options);
  if ([source, origin, depth, nodes, evaluation, net].some((value) => value !== undefined)) {
    onWarning?.(`${folders.join(', ')}: a data set keeps its own sources; what you declared does not apply to it`);
  }
  return withScratchFolder(async (scratch) => {
    const imported = files.length > 0 ? await importFiles(files, join(scratch, 'imported files'), options) : undefined;
    const parents = imported ? [...folders, imported.folder] : folders;
    return {
      ...(await derive('import', parents, out, { signing, signal, onProgress, onWarning })),
      skipped: imported?.skipped ?? 0,
    };
  });
}

/** For a folder whose name stands for what goes into it: imports unless an earlier call finished doing so. */
export async function importOnce(paths: string[], out: string, options: ImportOptions): Promise<void> {
  if (existsSync(manifestPath(out))) return;
  // A kill may have left an index without a manifest, of other files or from an earlier release.
  if (!(await unsignedImport(paths, out, options))) await rm(join(out, 'index.json'), { force: true });
  await importData(paths, out, options);
}
