import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join, posix } from 'node:path';
import { IgnError } from '@ign-train/base';
import { readLimited, sha256, writeAtomic } from '@ign-train/base/internal';
import { manifestPath, readPlaces, writePlaces } from '@ign-train/provenance/internal';
import { columnArrays, type Layout } from './block.js';
import type { GameCodec } from './game-shard.js';
import type { Part } from './shard-parts.js';

export interface IndexedFile {
  /** Relative to the data set's folder. */
  file: string;
  sha256: string;
  bytes: number;
}

/** A part of a shard that decodes on its own. In a file that stays in place it has an `offset` and `bytes`. */
export interface BlockEntry {
  rows: number;
  [field: string]: number;
}

export interface Shard extends IndexedFile {
  rows: number;
  /** Absent for Arrow; otherwise the name of a `ShardDecoder`. */
  format?: string;
  /** Where the shard lists its blocks and their digests. Before version 3 only the whole file had one. */
  table?: Part;
  /** The games whose records the shard holds. */
  games?: { first: number; count: number };
  /** The blocks of a file that stays in its own format, and from version 3 their digests. */
  blocks?: BlockEntry[];
  digests?: string[];
  /** The file was hashed where it lay, outside the folder. */
  external?: boolean;
}

/** What a data set holds, apart from its rows. */
export interface DataSetKind<L extends Layout = Layout> {
  /** `chess` or `reversi`. */
  game: string;
  columns: L;
  /** Score units in a pawn or a disc: 100 for centipawns. */
  scoreUnit: number;
  /**
   * Set where `scoreUnit` was found from the teacher's net, and so brings scores to that net's scale: the units in a
   * pawn as the engine printed them.
   */
  printedUnit?: number;
  /** The teacher's unit in each phase of the game, where the scores were brought from those to `scoreUnit`. */
  phaseUnits?: number[];
  /** With it, rows that come as games are stored as moves. */
  codec?: GameCodec;
}

export interface DataSetIndex extends Omit<DataSetKind, 'codec'> {
  format: 'ign-train/data-set';
  version: 1 | 2 | 3;
  positions: number;
  /** 0 when the positions do not come as games. */
  games: number;
  shards: Shard[];
  /** Files that belong to the data set but hold no rows: before version 3, game records. */
  attachments?: IndexedFile[];
  /** Whatever its maker needs again, for instance to resume. */
  details?: Record<string, unknown>;
}

const MAX_INDEX_BYTES = 256 << 20;

export const indexPath = (folder: string): string => join(folder, 'index.json');

export const isDataSet = (path: string): boolean => existsSync(indexPath(path));

const isCount = (value: unknown): boolean => Number.isSafeInteger(value) && (value as number) >= 0;
const totalRows = (parts: { rows: number }[]): number => parts.reduce((sum, { rows }) => sum + rows, 0);

function faultOf(index: DataSetIndex): string | undefined {
  if (index?.format !== 'ign-train/data-set') return 'this is not the index of a data set';
  if (![1, 2, 3].includes(index.version)) return `format version ${index.version} needs a newer ign-train`;
  const columns = Object.values(index.columns ?? {});
  if (!columns.length || !columns.every((column) => Object.hasOwn(columnArrays, column?.type))) return 'bad "columns"';
  if (!(index.scoreUnit > 0) || !isCount(index.games)) return 'bad "scoreUnit" or "games"';
  const { phaseUnits = [1] } = index;
  if (!Array.isArray(phaseUnits) || !phaseUnits.every((unit) => unit > 0)) return 'bad "phaseUnits"';
  if (!Array.isArray(index.shards)) return '"shards" is not a list';
  for (const [number, shard] of index.shards.entries()) {
    if (typeof shard?.file !== 'string' || !isCount(shard.rows)) return `shard ${number} lacks its file or its rows`;
    const listsBlocks = shard.blocks || (shard.format && !shard.table);
    if (listsBlocks && !(Array.isArray(shard.blocks) && totalRows(shard.blocks) === shard.rows)) {
      return `the blocks of shard ${number} do not add up to its rows`;
    }
    if (shard.digests && shard.digests.length !== shard.blocks?.length) return `shard ${number} lacks some digests`;
  }
  return totalRows(index.shards) === index.positions ? undefined : 'the shards do not add up to "positions"';
}

async function withPlaces(folder: string, shards: Shard[]): Promise<Shard[]> {
  if (!shards.some(({ external }) => external)) return shards;
  const places = await readPlaces(folder);
  return shards.map((shard) => (shard.external ? { ...shard, file: places.get(shard.sha256) ?? shard.file } : shard));
}

/** An index is published, so a way that names other folders is kept apart, and the index has the file's name alone. */
async function withoutPlaces(folder: string, shards: Shard[]): Promise<Shard[]> {
  const namesFolders = ({ external, file }: Shard): boolean => external === true && !/^(\.\.\/)*[^/]+$/.test(file);
  const places = new Map(shards.filter(namesFolders).map(({ sha256, file }) => [sha256, file]));
  if (places.size > 0) await writePlaces(folder, places);
  return shards.map((shard) => (namesFolders(shard) ? { ...shard, file: posix.basename(shard.file) } : shard));
}

export async function readIndex(folder: string): Promise<{ index: DataSetIndex; sha256: string }> {
  if (!existsSync(folder)) throw new IgnError('FILE_NOT_FOUND', `${folder}: no such file or folder`);
  if (!isDataSet(folder)) {
    throw new IgnError('NOT_A_DATA_SET', `${folder}: not a data set folder; make one with "ign-train data import"`);
  }
  const path = indexPath(folder);
  const bytes = await readLimited(path, MAX_INDEX_BYTES);
  let fault: string | undefined;
  try {
    const index: DataSetIndex = JSON.parse(bytes.toString());
    fault = faultOf(index);
    if (!fault) return { index: { ...index, shards: await withPlaces(folder, index.shards) }, sha256: sha256(bytes) };
  } catch (error) {
    fault = (error as Error).message;
  }
  throw new IgnError('BAD_INDEX', `${path}: ${fault}`);
}

/** The lowest whose readers get everything right, so that a stored sample is made again with its digest. */
function lowestVersion({ printedUnit, phaseUnits }: DataSetKind, shards: Shard[]): DataSetIndex['version'] {
  if (phaseUnits || shards.some(({ table, digests }) => table || digests)) return 3;
  const turnsScores = shards.some(({ blocks }) => blocks?.some((block) => block.whiteScores));
  return turnsScores || printedUnit !== undefined ? 2 : 1;
}

export async function writeIndex(
  folder: string,
  kind: DataSetKind,
  contents: Pick<DataSetIndex, 'games' | 'shards' | 'attachments' | 'details'>,
): Promise<DataSetIndex> {
  const positions = totalRows(contents.shards);
  const { game, scoreUnit, printedUnit, phaseUnits, columns } = kind;
  const index: DataSetIndex = {
    format: 'ign-train/data-set',
    version: lowestVersion(kind, contents.shards),
    game,
    scoreUnit,
    printedUnit,
    phaseUnits,
    columns,
    positions,
    ...contents,
  };
  const stored = { ...index, shards: await withoutPlaces(folder, index.shards) };
  await writeAtomic(indexPath(folder), `${JSON.stringify(stored, null, 1)}\n`);
  return index;
}

/** Unmakes new data sets whose making failed at the very end, so that the same command can run again. */
export async function withdraw(...folders: (string | undefined)[]): Promise<void> {
  for (const folder of folders.filter((folder) => folder !== undefined))
    for (const path of [manifestPath(folder), indexPath(folder)]) await rm(path, { force: true });
}
