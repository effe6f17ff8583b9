import { existsSync, statSync } from 'node:fs';
import { readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { IgnError } from '@ign-train/base';
import { toIgnError, type TaskOptions, renameFile, writeAtomic } from '@ign-train/base/internal';
import {
  readManifest,
  writeDataSetManifest,
  type Artifact,
  type DataSetClaims,
  type Signing,
} from '@ign-train/provenance';
import { hasManifest, withoutPaths } from '@ign-train/provenance/internal';
import type { Layout } from './block.js';
import { DataSet } from './data-set.js';
import { indexPath, isDataSet, type DataSetKind } from './index-file.js';
import { DataSetWriter } from './writer.js';

const MIN_SHARD_ROWS = 1 << 10;
const MAX_SHARD_ROWS = 1 << 20;
/** A shard ends with a whole game, which may add this many rows. */
const SHARD_SLACK = 1 << 14;
/** The index that the manifest describes, kept while a commit replaces both. It is empty during the first commit. */
const INDEX_BEFORE = '.index-before';
/** What the first release left during a commit, with no way back to the signed index. */
const OLD_COMMIT_MARK = '.committing';
const MAX_FILES_HASHED = 4;

interface Details<State> {
  version: 1;
  /** Everything that decides the rows. */
  run: object;
  state: State;
  complete: boolean;
}

/** Names the first place where two JSON values differ. */
function difference(was: unknown, now: unknown, path = ''): string | undefined {
  if (typeof was !== 'object' || typeof now !== 'object' || !was || !now) {
    const show = (value: unknown): string => JSON.stringify(value)?.slice(0, 80) ?? 'not set';
    // Earlier releases stored the paths in an engine's options.
    const isSame = was === now || (typeof was === 'string' && withoutPaths(was) === now);
    return isSame ? undefined : `${path.slice(1)} was ${show(was)} and is now ${show(now)}`;
  }
  const keys = [...new Set([...Object.keys(was), ...Object.keys(now)])];
  return keys.map((key) => difference(Reflect.get(was, key), Reflect.get(now, key), `${path}.${key}`)).find(Boolean);
}

/** What an earlier run left. */
export interface Earlier<State, L extends Layout = Layout> extends Details<State> {
  dataSet: DataSet<L>;
  /** Its manifest, or its bare digest where a kill left none that fits. */
  artifact: Artifact;
  needsSigning: boolean;
}

/** An index that is newer than its manifest is on nobody's word, so a commit that was cut short is taken back. */
async function undoUnsignedCommit(folder: string): Promise<void> {
  const before = join(folder, INDEX_BEFORE);
  if (!existsSync(before)) return;
  const isSigned = await readManifest(folder).then(Boolean, () => false);
  if (!isSigned && statSync(before).size > 0) return renameFile(before, indexPath(folder));
  if (!isSigned) await rm(indexPath(folder), { force: true });
  await rm(before);
}

/** Hashes the last few files that were touched after the index was written. Any other is checked when it is read. */
async function checkTouchedFiles(dataSet: DataSet, signal?: AbortSignal): Promise<void> {
  await dataSet.checkSizes();
  const { shards, attachments = [] } = dataSet.index;
  const touchedAt = (path: string): number => statSync(path, { throwIfNoEntry: false })?.ctimeMs ?? Infinity;
  const indexedAt = touchedAt(indexPath(dataSet.folder));
  const files = [...shards, ...attachments].map((file) => ({ file, at: touchedAt(dataSet.pathOf(file)) }));
  const touched = files.filter(({ at }) => at >= indexedAt).sort((a, b) => b.at - a.at);
  for (const { file } of touched.slice(0, MAX_FILES_HASHED)) await dataSet.checkFile(file, signal);
}

/**
 * A data set that an engine fills over hours or days. After each commit it is signed and fit for use, and the same run
 * can take it up again. The caller holds the folder's lock.
 */
export class ResumableDataSet<State, L extends Layout> {
  /** Rows up to the last commit. */
  committed: number;
  readonly writer: DataSetWriter<L>;
  /** That of the earlier run, if there was one. */
  readonly kind: DataSetKind<L>;

  constructor(
    private readonly folder: string,
    kind: DataSetKind<L>,
    private readonly run: object,
    private readonly signing: Signing = {},
    readonly earlier?: Earlier<State, L>,
  ) {
    const index = earlier?.dataSet.index;
    this.committed = index?.positions ?? 0;
    this.kind = { ...((index as DataSetKind<L> | undefined) ?? kind), codec: kind.codec };
    this.writer = index
      ? DataSetWriter.resume(folder, { ...index, codec: kind.codec }, MAX_SHARD_ROWS + SHARD_SLACK)
      : DataSetWriter.create(folder, kind, MAX_SHARD_ROWS + SHARD_SLACK);
  }

  static async open<State, L extends Layout>(
    folder: string,
    kind: DataSetKind<L>,
    run: object,
    options: TaskOptions & { signing?: Signing },
  ): Promise<ResumableDataSet<State, L>> {
    const earlier = await ResumableDataSet.earlierIn<State, L>(folder, run, options);
    return new ResumableDataSet(folder, kind, run, options.signing, earlier);
  }

  /** What this run left in the folder, if anything. Refuses a folder that holds something else. */
  static async earlierIn<State, L extends Layout = Layout>(
    folder: string,
    run: object,
    { signing: { key } = {}, signal, onWarning }: TaskOptions & { signing?: Signing },
  ): Promise<Earlier<State, L> | undefined> {
    await undoUnsignedCommit(folder);
    if (!isDataSet(folder)) return undefined;
    const refuse = (cause: string): never => {
      throw new IgnError('OTHER_RUN', `${folder}: ${cause}; name another folder or delete this one`);
    };
    const dataSet = await DataSet.open<L>(folder);
    const details = dataSet.index.details as Details<State> | undefined;
    if (details?.version !== 1 || !details.run) return refuse('already holds a data set that was made in another way');
    const change = difference(details.run, JSON.parse(JSON.stringify(run)));
    if (change) refuse(`holds the data of another run, whose ${change}`);

    const artifact: Artifact = await readManifest(folder).catch((error) => {
      if (!existsSync(join(folder, OLD_COMMIT_MARK))) throw error;
      onWarning?.(`${folder}: no manifest describes the positions so far, so the data set is recorded as declared`);
      return { name: 'unsigned start', sha256: dataSet.sha256 };
    });
    const signer = hasManifest(artifact) ? artifact.signer : undefined;
    // Another key may go on with the work, as a stretch of its own, but finished work stays its maker's.
    if (signer && signer !== key?.id && (details.complete ? key : !key)) {
      throw new IgnError('OTHER_KEY', `${folder}: this data set is signed; go on with the key that signed it`);
    }
    if (key && !signer && hasManifest(artifact)) {
      onWarning?.(`${folder}: the positions so far were made without a key; vouch for them with "ign-train sign"`);
    }
    await checkTouchedFiles(dataSet, signal);
    return { ...details, dataSet, artifact, needsSigning: !hasManifest(artifact) };
  }

  /** Shards double in size, so there is data to use early on. Sizes depend on nothing else, so neither do the bytes. */
  get shardRows(): number {
    return Math.min(Math.max(this.committed, MIN_SHARD_ROWS), MAX_SHARD_ROWS);
  }

  get isShardFull(): boolean {
    return this.writer.positions - this.committed >= this.shardRows;
  }

  /** Refuses a size that an earlier run has passed, or that is not the one it finished at. */
  requireRoomFor(target: number): void {
    const { folder, earlier, committed } = this;
    if (earlier?.complete ? target !== committed : target < committed) {
      const advice = 'for more, use another folder and another seed: training takes several data sets';
      throw new IgnError('OTHER_RUN', `${folder}: already holds ${committed} positions, not ${target}; ${advice}`);
    }
  }

  async commit(state: State, complete: boolean, claims: DataSetClaims): Promise<void> {
    const { folder, run } = this;
    const index = indexPath(folder);
    const before = join(folder, INDEX_BEFORE);
    const signed =
      isDataSet(folder) && (await readFile(index).catch((error) => Promise.reject(toIgnError(error, index))));
    await writeAtomic(before, signed || '');
    try {
      await this.writer.commit({ games: claims.games ?? 0, details: { version: 1, run, state, complete } });
      await writeDataSetManifest(folder, { ...claims, resumes: this.earlier?.artifact }, this.signing);
    } finally {
      // After a failure too, so that what a full disk leaves is still fit for use.
      await undoUnsignedCommit(folder);
    }
    await rm(join(folder, OLD_COMMIT_MARK), { force: true });
    this.committed = this.writer.positions;
  }
}
