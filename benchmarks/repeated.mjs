// A data set of any size that takes no room: every shard is the same file, which stays in the page cache.
import { linkSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { openChessData } from '../packages/chess/dist/internal.js';

/** Makes `folder` a data set with `copies` of the first shard of `source`. */
export async function repeated(source, copies, folder) {
  const set = await openChessData(source);
  const { index } = set;
  const [shard] = index.shards;
  const path = set.pathOf(shard);
  const shards = Array.from({ length: copies }, (_, n) => ({ ...shard, file: shard.external ? path : `${n}.shard` }));
  mkdirSync(folder);
  if (!shard.external) for (const { file } of shards) linkSync(path, join(folder, file));
  writeFileSync(join(folder, 'index.json'), JSON.stringify({ ...index, shards, positions: copies * shard.rows }));
  return folder;
}
