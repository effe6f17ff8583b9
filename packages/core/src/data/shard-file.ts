import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { writeAtomic } from '@ign-train/base/internal';
import { arrowWithTable } from './arrow-shard.js';
import { BLOCK_ROWS, rowBytes, sliceBlock, type Block } from './block.js';
import { GameShard } from './game-shard.js';
import type { DataSetKind, Shard } from './index-file.js';
import { joinParts, type ShardContent } from './shard-parts.js';

export interface NewShard extends ShardContent, Pick<Shard, 'rows' | 'format' | 'games'> {}

/** Rows that do not shrink to this share as games are not worth decoding. */
const MAX_SHARE_AS_GAMES = 0.5;

export function shardOfGames(games: GameShard, notes?: Uint8Array): NewShard {
  const parts = notes ? [...games.blocks(), notes] : games.blocks();
  return { ...joinParts(parts), rows: games.rows, format: games.codec.format };
}

/** As games if the first block shows that they are, and else as Arrow. */
export async function shardOfRows(
  { columns, codec }: Pick<DataSetKind, 'columns' | 'codec'>,
  block: Block,
): Promise<NewShard> {
  const { rows } = block;
  if (codec && Object.keys(columns).every((name) => Object.hasOwn(codec.columns, name))) {
    const games = new GameShard(codec, columns);
    games.add(sliceBlock(columns, block, 0, Math.min(rows, BLOCK_ROWS)));
    if (games.blocks()[0].length <= MAX_SHARE_AS_GAMES * rowBytes(columns) * games.rows) {
      games.add(sliceBlock(columns, block, games.rows, rows));
      return shardOfGames(games);
    }
  }
  return { ...(await arrowWithTable(columns, block)), rows };
}

export const shardName = (number: number, format?: string): string =>
  `shard-${String(number).padStart(5, '0')}.${format ? 'games' : 'arrow'}`;

export async function writeShard(folder: string, file: string, { pieces, ...entry }: NewShard): Promise<Shard> {
  await writeAtomic(join(folder, file), pieces);
  const sha256 = pieces.reduce((hash, piece) => hash.update(piece), createHash('sha256')).digest('hex');
  return { file, sha256, bytes: pieces.reduce((sum, { length }) => sum + length, 0), ...entry };
}
