// A data set that is checked, and with `--data` those that a lineage names, must be as signed, byte for byte.
import { existsSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import { IgnError } from '@ign-train/base';
import { toIgnError, sha256 } from '@ign-train/base/internal';
import { HISTORY_OPERATION } from '../sign/history.js';
import { statementLabel } from '../labels.js';
import type { Manifest } from '../sign/manifest.js';
import { isFolder, manifestPath, readManifestFile } from '../sign/read.js';
import { readIndexBytes, verifyShards, type ShardOptions } from './shards.js';
import type { Statement } from '../sign/statements.js';
import type { Violation } from './verdict.js';
import { chainTo, dataSetsOf } from './walk.js';
import { trainingStatement } from '../sign/write.js';

/** Enough for the folder of a recipe's run, whose generations hold their data. */
const MAX_DEPTH = 3;

interface FoundDataSet {
  folder: string;
  /** Of its index, as it is now. */
  sha256: string;
}

async function search(folder: string, depth: number): Promise<FoundDataSet[]> {
  // An index that cannot be read belongs to no lineage.
  if (existsSync(join(folder, 'index.json')))
    return [{ folder, sha256: await readIndexBytes(folder).then(sha256, () => '') }];
  if (depth === MAX_DEPTH) return [];
  const names = await readdir(folder).catch((error) => Promise.reject(toIgnError(error, folder)));
  const found: FoundDataSet[] = [];
  for (const child of names.map((name) => join(folder, name)).filter(isFolder))
    found.push(...(await search(child, depth + 1)));
  return found;
}

/** A history tells of data that may be long gone. */
export function isOnlyDeclared({ predicate: { derivation, sources, parents } }: Statement<'data-set'>): boolean {
  const claimsNothing = parents.length === 0 && sources.every(({ evidence }) => evidence === 'declared');
  return derivation?.operation === HISTORY_OPERATION && claimsNothing;
}

/** The ids of the statements of the data that a net itself was trained and validated on. */
function ownData(manifest: Manifest): (string | undefined)[] {
  const { training = [], validation = [] } = trainingStatement(manifest)?.predicate ?? {};
  return [...training, ...validation].map(({ statement }) => statement);
}

export interface DataFindings {
  violations: Violation[];
  notes: string[];
  verified: string[];
}

/** The data at hand. It hashes each data set once, however many nets name it. */
export class DataAtHand {
  readonly #hashed = new Map<string, ReturnType<typeof verifyShards>>();
  readonly #sets: FoundDataSet[];
  readonly #strays: FoundDataSet[];

  private constructor(
    private readonly roots: Map<string, FoundDataSet[]>,
    manifests: Manifest[],
    private readonly options: ShardOptions,
  ) {
    const named = new Set(manifests.flatMap(({ statements }) => [...statements.values()].map(({ sha256 }) => sha256)));
    this.#sets = [...roots.values()].flat();
    this.#strays = this.#sets.filter(({ sha256 }) => !named.has(sha256));
  }

  /** `manifests` are all that are being checked. Data sets are looked for in the folders and up to three levels below. */
  static async open(folders: string[], manifests: Manifest[], options: ShardOptions): Promise<DataAtHand> {
    const roots = new Map<string, FoundDataSet[]>();
    for (const folder of folders) {
      const sets = await search(folder, 0);
      if (sets.length === 0) throw new IgnError('NOT_A_DATA_SET', `${folder}: holds no data set`);
      roots.set(folder, sets);
    }
    return new DataAtHand(roots, manifests, options);
  }

  /** A folder that belongs to no lineage, yet has this data set's manifest or its name. */
  async #standIn({ sha256, name }: Statement): Promise<string | undefined> {
    for (const { folder } of this.#strays) {
      const manifest = await readManifestFile(manifestPath(folder)).catch(() => undefined);
      if (manifest?.sha256 === sha256 || basename(resolve(folder)) === name) return folder;
    }
    return undefined;
  }

  #hash(
    folder: string,
    { sha256, predicate: { positions, game } }: Statement<'data-set'>,
  ): ReturnType<typeof verifyShards> {
    const key = `${positions} ${game} ${folder}`;
    if (!this.#hashed.has(key)) this.#hashed.set(key, verifyShards(folder, { sha256, positions, game }, this.options));
    return this.#hashed.get(key)!;
  }

  async check(path: string, manifest: Manifest): Promise<DataFindings> {
    const found: DataFindings = { violations: [], notes: [], verified: [] };
    const required = ownData(manifest);
    const places = [...this.roots.keys()].join(', ');
    for (const visit of dataSetsOf(manifest)) {
      const { statement, use } = visit;
      const isNamed = statement === manifest.head;
      if (!isNamed && this.roots.size === 0) continue;
      const label = statementLabel(statement);
      const reject = (message: string): number =>
        found.violations.push({ rule: use === 'training' ? 1 : 2, message, chain: chainTo(visit) });
      const folders = this.#sets.filter(({ sha256 }) => sha256 === statement.sha256).map(({ folder }) => folder);
      if (isNamed && !folders.some((folder) => resolve(folder) === resolve(path))) folders.push(path);
      for (const folder of folders) {
        const { faults, files, outside } = await this.#hash(folder, statement);
        for (const fault of faults) reject(`${label}: ${fault}`);
        if (faults.length > 0) continue;
        if (outside.length > 0)
          found.notes.push(`${label}: ${outside.length} files lie outside it and were not hashed; see --external`);
        else found.verified.push(`${label}: every shard matches (${files} hashed)`);
      }
      if (folders.length > 0) continue;
      const standIn = await this.#standIn(statement);
      if (standIn) reject(`${label} was replaced: the index.json in ${standIn} is not the one that was signed`);
      else if (!isOnlyDeclared(statement) && required.includes(statement.id)) reject(`${label} is not in ${places}`);
      else found.notes.push(`${label} is not in ${places}, so its shards were not verified`);
    }
    for (const [root, sets] of this.roots) {
      if (!sets.every((set) => this.#strays.includes(set))) continue;
      const message = `${root} holds no data set of this lineage: its index.json differs from every one that was signed`;
      found.violations.push({ rule: 1, message, chain: [root] });
    }
    return found;
  }
}
