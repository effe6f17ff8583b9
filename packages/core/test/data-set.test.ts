import { appendFileSync, readFileSync, readdirSync, statSync, truncateSync, utimesSync, writeFileSync } from 'node:fs';
import { tableFromIPC } from 'apache-arrow';
import { basename, join } from 'node:path';
import { scratch } from 'test-support';
import { expect, test } from 'vitest';
import { DataSet } from '../src/index.js';
import { DataSetWriter, Random, allocateBlock, copyBlock, sliceBlock } from '../src/internal.js';
import { temporaryPath, withFolderLock } from '@ign-train/base/internal';

const columns = {
  board: { type: 'uint8', width: 24 },
  discs: { type: 'uint32', width: 4 },
  score: { type: 'int16' },
  value: { type: 'float32' },
} as const;
const kind = { game: 'test', scoreUnit: 100, columns };

function randomRows(rows: number) {
  const random = new Random(rows);
  const block = allocateBlock(columns, rows);
  for (const column of Object.values(block.columns)) column.forEach((_, i) => (column[i] = random.uint32()));
  return block;
}

async function readAll(folder: string) {
  const set = await DataSet.open<typeof columns>(folder);
  const all = allocateBlock(columns, set.index.positions);
  for (const [number, { firstRow }] of set.blocks.entries())
    copyBlock(columns, await set.readBlock(number), all, firstRow);
  return all;
}

test.each([1, 16384, 45001])('%i rows come back whole across blocks, shards and a resume', async (count) => {
  const folder = scratch();
  const rows = randomRows(count);
  const first = DataSetWriter.create(folder, kind, 20000);
  await first.append(sliceBlock(columns, rows, 0, count >> 2));
  const second = DataSetWriter.resume<typeof columns>(folder, await first.commit({ games: 0 }), 20000);
  await second.append(sliceBlock(columns, rows, count >> 2, count));
  await second.commit({ games: 0 });
  const back = await readAll(folder);
  for (const name of Object.keys(columns)) {
    expect(Buffer.from(back.columns[name].buffer).equals(Buffer.from(rows.columns[name].buffer))).toBe(true);
  }
  expect(() => DataSetWriter.create(folder, kind)).toThrow(/already holds a data set/);
});

test('damage is reported with the file', async () => {
  const folder = scratch();
  const writer = DataSetWriter.create(folder, kind);
  await writer.append(randomRows(100));
  await writer.commit({ games: 0 });
  const set = await DataSet.open(folder);
  await set.verify();
  appendFileSync(join(folder, 'shard-00000.arrow'), 'x');
  await expect(set.verify()).rejects.toThrow(/shard-00000.arrow: the file has changed/);
  truncateSync(join(folder, 'shard-00000.arrow'), 900);
  await expect(set.readBlock(0)).rejects.toMatchObject({ code: 'BAD_SHARD' });
  writeFileSync(join(folder, 'index.json'), JSON.stringify({ ...set.index, version: 4 }));
  await expect(DataSet.open(folder)).rejects.toThrow(/version 4 needs a newer/);
});

test('a block is checked without the rest of its shard, which Arrow still reads', async () => {
  const folder = scratch();
  const rows = randomRows(40000);
  const writer = DataSetWriter.create(folder, kind);
  await writer.append(rows);
  const { version, shards } = await writer.commit({ games: 0 });
  const path = join(folder, shards[0].file);
  const bytes = readFileSync(path);
  expect([version, [...tableFromIPC(bytes).getChild('score')!]]).toEqual([3, [...rows.columns.score]]);

  const set = await DataSet.open(folder);
  expect([0, 16383, 16384, 39999, 40000].map((row) => set.blockOfRow(row))).toEqual([0, 0, 1, 2, 3]);
  bytes[bytes.length >> 1] ^= 1;
  writeFileSync(path, bytes);
  expect((await set.readBlock(2)).rows).toBe(40000 - 2 * 16384);
  await expect(set.readUnchecked(1)).rejects.toMatchObject({ code: 'SHARD_CHANGED' });
  bytes[shards[0].table!.offset + 20] ^= 1;
  writeFileSync(path, bytes);
  await expect(set.readBlock(2)).rejects.toMatchObject({ code: 'SHARD_CHANGED' });
});

test.each([true, false])('a shard is checked again after it was touched, as bare Arrow: %s', async (isBare) => {
  const folder = scratch();
  const writer = DataSetWriter.create(folder, kind, 100);
  writer.writesBareArrow = isBare;
  await writer.append(randomRows(200));
  await writer.commit({ games: 0 });
  const flipByte = (file: string) => {
    const path = join(folder, file);
    const [bytes, { atime, mtime }] = [readFileSync(path), statSync(path)];
    bytes[bytes.length >> 1] ^= 1;
    writeFileSync(path, bytes);
    utimesSync(path, atime, mtime);
  };
  flipByte('shard-00001.arrow');
  const set = await DataSet.open(folder);
  expect((await set.readBlock(0)).rows).toBe(100);
  await expect(set.readBlock(1)).rejects.toMatchObject({ code: 'SHARD_CHANGED' });
  flipByte('shard-00000.arrow');
  await expect(set.readBlock(0)).rejects.toMatchObject({ code: 'SHARD_CHANGED' });
});

test('a folder has one writer, and a dead writer does not keep it', async () => {
  const folder = scratch();
  writeFileSync(join(folder, '.lock-4194305-0'), '');
  writeFileSync(join(folder, basename(temporaryPath('checkpoint.ckpt'))), '');
  await withFolderLock(folder, async () => {
    await expect(withFolderLock(folder, async () => {})).rejects.toMatchObject({ code: 'FOLDER_IN_USE' });
  });
  expect(readdirSync(folder)).toEqual([]);
});
