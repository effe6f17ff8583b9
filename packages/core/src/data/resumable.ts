import { existsSync } from 'node:fs';
import { rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { IgnError, type TaskOptions } from '@ign-train/base';
import {
  readManifest,
  writeDataSetManifest,
  type DataSetClaims,
  type Manifest,
  type Signing,
} from '@ign-train/provenance';
import type { Layout } from './block.js';
import { DataSet } from './data-set.js';
import { isDataSet, type DataSetKind } from './index-file.js';
import { DataSetWriter } from './writer.js';

const [MIN_SHARD_ROWS, MAX_SHARD_ROWS] = [1 << 10, 1 << 20];
/** A shard ends with a whole game, which may add this many rows. */
const SHARD_SLACK = 1 << 14;
/** Exists while the index may be newer than the manifest. */
const COMMIT_MARK = '.committing';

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
    return was === now ? undefined : `${path.slice(1)} was ${show(was)} and is now ${show(now)}`;
  }
  const keys = [...new Set([...Object.keys(was), ...Object.keys(now)])];
  return keys.map((key) => difference(Reflect.get(was, key), Reflect.get(now, key), `${path}.${key}`)).find(Boolean);
}

/**
 * A data set that an engine fills over hours or days. After each commit it is signed and fit for use, and the same run
 * can take it up again. The caller holds the folder's lock.
 */
export class ResumableDataSet<State, L extends Layout> {
  /** Rows up to the last commit. */
  committed: number;
  readonly writer: DataSetWriter<L>;

  private constructor(
    private readonly folder: string,
    kind: DataSetKind<L>,
    private readonly run: object,
    private readonly signing: Signing,
    /** What an earlier run left. `needsSigning` where its manifest is behind, or lacks the signature now on offer. */
    readonly earlier?: Details<State> & { dataSet: DataSet<L>; needsSigning: boolean },
  ) {
    this.committed = earlier?.dataSet.index.positions ?? 0;
    this.writer = earlier
      ? DataSetWriter.resume(folder, earlier.dataSet.index, MAX_SHARD_ROWS + SHARD_SLACK)
      : DataSetWriter.create(folder, kind, MAX_SHARD_ROWS + SHARD_SLACK);
  }

  static async open<State, L extends Layout>(
    folder: string,
    kind: DataSetKind<L>,
    run: object,
    { signing = {}, ...task }: TaskOptions & { signing?: Signing },
  ): Promise<ResumableDataSet<State, L>> {
    if (!isDataSet(folder)) return new ResumableDataSet(folder, kind, run, signing);
    const refuse = (cause: string): never => {
      throw new IgnError('OTHER_RUN', `${folder}: ${cause}; name another folder or delete this one`);
    };
    const dataSet = await DataSet.open<L>(folder);
    const details = dataSet.index.details as Details<State> | undefined;
    if (details?.version !== 1 || !details.run) return refuse('already holds a data set that was made in another way');
    const change = difference(details.run, JSON.parse(JSON.stringify(run)));
    if (change) refuse(`holds the data of another run, whose ${change}`);

    const wasCommitting = existsSync(join(folder, COMMIT_MARK));
    const manifest: Manifest | undefined = await readManifest(folder).catch((error) =>
      wasCommitting ? undefined : Promise.reject(error),
    );
    if (manifest?.signer && manifest.signer !== signing.key?.id && (signing.key || !details.complete)) {
      throw new IgnError('OTHER_KEY', `${folder}: this data set is signed; go on with the key that signed it`);
    }
    await dataSet.verify(task);
    const needsSigning = !manifest || (!manifest.signer && !!signing.key);
    return new ResumableDataSet(folder, kind, run, signing, { ...details, dataSet, needsSigning });
  }

  /** Shards double in size, so there is data to use early on. Sizes depend on nothing else, so neither do the bytes. */
  get isShardFull(): boolean {
    return this.writer.positions - this.committed >= Math.min(Math.max(this.committed, MIN_SHARD_ROWS), MAX_SHARD_ROWS);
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
    const mark = join(this.folder, COMMIT_MARK);
    await writeFile(mark, '');
    await this.writer.commit({ games: claims.games ?? 0, details: { version: 1, run: this.run, state, complete } });
    await writeDataSetManifest(this.folder, claims, this.signing);
    await rm(mark);
    this.committed = this.writer.positions;
  }
}
