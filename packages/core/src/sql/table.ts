import { findManifest, type Source } from '@ign-train/provenance';
import type { Block, Layout } from '../data/block.js';
import type { DataSet } from '../data/data-set.js';
import type { GameCodec } from '../data/game-shard.js';

export type SqlValue = number | bigint | string | boolean | null;

export interface SqlColumn<L extends Layout = Layout> {
  type: 'INTEGER' | 'BIGINT' | 'DOUBLE' | 'VARCHAR' | 'BOOLEAN';
  /** A BIGINT column gives a bigint. */
  value(block: Block<L>, row: number): SqlValue;
}

/**
 * How a game's rows look in SQL. The columns `id`, `game`, `key`, `source` and `depth` are added to these.
 * Its layout has a column `game`, and may have a column `source`, which sampling fills in.
 */
export interface GameTable<L extends Layout = Layout> {
  columns: Record<string, SqlColumn<L>>;
  /** The stored columns that together say which position a row holds. */
  keyColumns: readonly string[];
  /** Stores the rows of a sample that keeps its games. */
  codec?: GameCodec;
  /** Multiplies the scores in place, for mixing data sets whose units differ. */
  rescale?(block: Block<L>, factor: number): void;
}

export interface SourceLabel {
  name: string | null;
  depth: number | null;
}

const labelOf = ({ engine, origin, depth }: Source): SourceLabel => ({
  name: engine?.name ?? origin ?? null,
  depth: depth ?? null,
});

/** What the stored `source` column counts through. A single label holds for every row. */
export async function sourceLabels({ folder, index }: DataSet): Promise<SourceLabel[]> {
  let labels = index.details?.sourceLabels as SourceLabel[] | undefined;
  if (!labels) {
    const head = (await findManifest(folder))?.head;
    const sources = head?.kind === 'data-set' ? head.predicate.sources : [];
    const scoring = sources.filter(({ supplies }) => supplies !== 'positions');
    labels = (scoring.length > 0 ? scoring : sources).map(labelOf);
  }
  if (labels.length === 1 || (labels.length > 1 && index.details?.sourceLabels && 'source' in index.columns))
    return labels;
  const names = new Set(labels.flatMap(({ name }) => name ?? []));
  const depths = new Set(labels.map(({ depth }) => depth));
  return [{ name: [...names].join(' + ') || null, depth: depths.size === 1 ? labels[0].depth : null }];
}
