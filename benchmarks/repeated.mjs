// A data set of any size that takes no room: every shard is the same file, which stays in the page cache.
import { linkSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';

/** Makes `folder` a data set with `copies` of the first shard of `source`. */
export function repeated(source, copies, folder) {
  const index = JSON.parse(readFileSync(join(source, 'index.json'), 'utf8'));
  const [shard] = index.shards;
  const path = resolve(source, shard.file);
  const shards = Array.from({ length: copies }, (_, n) => ({ ...shard, file: shard.external ? path : `${n}.shard` }));
  mkdirSync(folder);
  if (!shard.external) for (const { file } of shards) linkSync(path, join(folder, file));
  writeFileSync(join(folder, 'index.json'), JSON.stringify({ ...index, shards, positions: copies * shard.rows }));
  return folder;
}
