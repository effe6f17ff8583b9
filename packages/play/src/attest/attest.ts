// Data from an engine's own generator. We see which binary ran, on what command, and what it wrote; we do not see its
// searches, so the limit is on the author's word and the games cannot be audited.
import { existsSync } from 'node:fs';
import { copyFile, mkdir } from 'node:fs/promises';
import { basename, join, relative, resolve } from 'node:path';
import { IgnError } from '@ign-train/base';
import { toIgnError, type TaskOptions, sha256File, type OptionsOf } from '@ign-train/base/internal';
import { isDataSet, labelSettings, type GameData, type ReadOptions } from '@ign-train/core/internal';
import type { attestDataOptions } from '../options/generate.js';
import { findProgram } from '../process/programs.js';
import { readArtifact, writeDataSetManifest, type Artifact, type Source } from '@ign-train/provenance';
import { requireWholeName, withoutPaths } from '@ign-train/provenance/internal';
import { BUILTIN, fileStatus, watchFiles, type Identity } from '../engine.js';
import type { Game } from '../game.js';
import { teacherAfter } from '../trial/trial.js';
import { LOG_NAME, outputsOf, runGenerator, type GeneratorRun } from './generator.js';

export interface AttestDataOptions extends OptionsOf<typeof attestDataOptions>, TaskOptions {}

type Grades = NonNullable<Source['grades']>;

export interface AttestedData {
  out: string;
  manifest: string;
  engine: string;
  grades: Grades;
  positions: number;
  games: number;
  /** Bad records. */
  skipped: number;
  /** What the generator wrote, which is kept. */
  files: string[];
}

/** The game whose formats these files are in. It throws for files in none. */
export type DataOfFiles = (paths: string[], format?: string) => Promise<GameData>;

interface Generator {
  identity: Identity;
  teachers: Artifact[];
  grades: Grades;
}

async function asDeclared(path: string, source: string, net?: string): Promise<Generator> {
  requireWholeName(source);
  const teachers = net === undefined ? [] : [await readArtifact(net)];
  const [teacher] = teachers.map(({ name, sha256 }) => ({ evidence: 'declared' as const, name, sha256 }));
  const identity = { engine: { name: source.trim(), sha256: await sha256File(path) }, teacher };
  return { identity, teachers, grades: { engine: 'declared', net: teacher && 'declared' } };
}

async function asMeasured(game: Game, options: AttestDataOptions): Promise<Generator> {
  const { identity, teachers, tryNet } = await game.openEngine(options, options).catch((error) => {
    if (!(error instanceof IgnError && error.code.startsWith('ENGINE_'))) throw error;
    const advice = 'If this program is only a generator, give its name and version with --source';
    throw new IgnError(error.code, `${error.message}\n${advice}`, { kind: error.kind, cause: error });
  });
  const trial = await tryNet?.(options);
  // The trial was a process of its own. It speaks for the generator only if the binary has no option to load a net.
  const isMeasured = trial?.verdict === 'confirmed' && identity.teacher!.evidence !== 'file';
  if (trial && !isMeasured) {
    options.onWarning?.(
      `${trial.doubt ?? 'nothing shows which net the generator uses'}; the net is recorded as declared`,
    );
  }
  const teacher = identity.teacher && teacherAfter(identity.teacher, isMeasured ? 'confirmed' : 'refuted');
  const { name, sha256 } = identity.engine;
  return {
    identity: { ...identity, engine: { name, sha256 }, teacher },
    teachers,
    grades: { engine: 'measured', net: teacher && (isMeasured ? 'measured' : 'declared') },
  };
}

/** Makes the empty folder in which the generator runs, so that whatever appears there is its work. */
async function prepareFolder(out: string, inputs: string[]): Promise<string> {
  const folder = `${resolve(out)}.generator`;
  if (isDataSet(out)) throw new IgnError('ALREADY_EXISTS', `${out}: already holds a data set; name another folder`);
  if (existsSync(folder)) {
    const advice = 'delete it or name another --out; "data import" takes its files as declared';
    throw new IgnError('ALREADY_EXISTS', `${folder}: an earlier generator ran here; ${advice}`);
  }
  try {
    await mkdir(folder, { recursive: true });
    for (const input of inputs) await copyFile(input, join(folder, basename(input)));
  } catch (error) {
    throw toIgnError(error, folder);
  }
  return folder;
}

/** Those of the generator's files that hold data. It may also keep logs. */
async function dataAmong(
  run: GeneratorRun,
  dataOf: DataOfFiles,
  { format, onWarning }: ReadOptions,
): Promise<string[]> {
  const [data, others]: string[][] = [[], []];
  for (const file of (await outputsOf(run)).files) {
    const isData = !/\.log$/i.test(file) && (await dataOf([file], format).then(Boolean, () => false));
    (isData ? data : others).push(file);
  }
  const names = others.map((file) => basename(file)).join(', ');
  if (data.length === 0) {
    const found = names ? `only ${names}, in no known format` : 'nothing';
    throw new IgnError('NO_POSITIONS', `${run.folder}: the generator wrote ${found} here; see ${LOG_NAME} there`);
  }
  if (names) onWarning?.(`left out what is in no known format: ${names}`);
  return data;
}

/** Counts the positions only when the files have grown to where they may hold enough. */
function enoughAt(wanted: number, dataOf: DataOfFiles, options: ReadOptions): GeneratorRun['hasEnough'] {
  const { format, scoreUnit } = options;
  const reading = { ...labelSettings(options), solve: undefined, format, scoreUnit, skipBad: true };
  let nextBytes = 1;
  return async (files, bytes) => {
    if (bytes < nextBytes) return false;
    let count = 0;
    for (const file of files) {
      const inspecting = dataOf([file], format).then((data) => data.inspect(file, reading));
      // Labels that will be refused are not worth waiting for.
      const positionsDespite = ({ code }: IgnError): number => (code === 'BAD_LABELS' ? wanted : 0);
      count += await inspecting.then(({ positions }) => positions, positionsDespite);
    }
    nextBytes = bytes * (count > 0 ? Math.min(16, wanted / count) : 1.1) + 1;
    return count >= wanted;
  };
}

/** A generator that is told of a file outside its folder could be passing that off as its own work. */
function outsideFile(command: string[], folder: string): string | undefined {
  const isOutside = (path: string): boolean => relative(folder, path).startsWith('..') && existsSync(path);
  // A path may hold spaces, so any run of words may be one.
  const runsOf = (words: string[]): string[] =>
    words.flatMap((_, first) => words.slice(first).map((_, more) => words.slice(first, first + more + 1).join(' ')));
  const parts = command.flatMap((line) => [line, ...line.split(/["'=,;]/)]);
  return parts.flatMap((part) => runsOf(part.split(' '))).find((text) => isOutside(resolve(folder, text)));
}

/** Runs an engine's own generator, imports what it writes, and signs what was seen. An abort only stops the generator. */
export async function attestData(game: Game, dataOf: DataOfFiles, options: AttestDataOptions): Promise<AttestedData> {
  const { out, args = [], send: lines = [], book, net, seconds, signal, onProgress, onWarning } = options;
  if (options.engine === BUILTIN) throw new IgnError('BAD_ARGUMENT', 'the built-in engine makes data with "generate"');
  if (lines.some((line) => /[\r\n]/.test(line))) throw new IgnError('BAD_ARGUMENT', 'give each line its own --send');
  const inputs = [book, net].filter((input) => input !== undefined);
  const missing = inputs.find((input) => !fileStatus(input));
  if (missing) throw new IgnError('FILE_NOT_FOUND', `${missing}: no such file or folder`);
  const path = findProgram(options.engine);
  const requireUnchanged = watchFiles([path, ...inputs]);
  const {
    identity,
    teachers,
    grades: seen,
  } = await (options.source === undefined ? asMeasured(game, options) : asDeclared(path, options.source, net));
  const bookDigest = book === undefined ? undefined : { name: basename(book), sha256: await sha256File(book, signal) };
  const folder = await prepareFolder(out, inputs);
  const command = [...args, ...lines];
  const outside = outsideFile(command, folder);
  if (outside) onWarning?.(`the command names ${outside}, outside the generator's folder, so every fact is declared`);

  // These two releases write every result from White's side.
  const isWhiteSided = /^Igel 3\.[34]\./.test(identity.engine.name) && !options.moverResults;
  const read = { ...options, whiteResults: options.whiteResults ?? (isWhiteSided || undefined) };
  const hasEnough = options.positions === undefined ? undefined : enoughAt(options.positions, dataOf, read);
  const run = { path, args, lines, folder, inputs: inputs.map((input) => basename(input)), seconds, hasEnough };
  requireUnchanged();
  const wasStopped = await runGenerator({ ...run, signal, onProgress });
  const files = await dataAmong(run, dataOf, options);
  const task: TaskOptions = { onProgress, onWarning, signal: signal?.aborted ? undefined : signal };
  const data = await dataOf(files, options.format);
  const imported = await data.importFiles(files, out, { ...read, ...task, skipBad: options.skipBad || wasStopped });
  const { game: gameName, positions, games, scoreUnit } = imported.index;
  const skipped = imported.files.reduce((sum, file) => sum + (file.skipped ?? 0), 0);

  const { depth, nodes, softNodes } = read;
  const doubted: Grades = { engine: 'declared', net: seen.net && 'declared' };
  const grades: Grades = { ...(outside ? doubted : seen), limit: 'declared', scoreUnit: 'declared' };
  const source: Source = {
    evidence: 'measured',
    ...identity,
    grades,
    depth,
    nodes,
    softNodes,
    scoreUnit,
    book: bookDigest,
    positions,
    games,
    generator: { command: command.map(withoutPaths), counts: { files: files.length, positions, games, skipped } },
    files: imported.files.map(({ path, sha256 }) => ({ name: basename(path), sha256 })),
    settings: labelSettings(read),
  };
  const claims = { game: gameName, positions, games, sources: [source], teachers };
  const { path: manifest } = await writeDataSetManifest(out, claims, options.signing);
  return { out, manifest, engine: identity.engine.name, grades, positions, games, skipped, files };
}
