import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { convertData, generate, importData, randomNet, sampleData } from 'ign-train';
import { expectToSurviveFullDisk, scratch } from 'test-support';
import { beforeAll, test } from 'vitest';

const [positions, data] = [join(scratch(), 'positions.txt'), join(scratch(), 'data')];

beforeAll(async () => {
  const lines = Array.from({ length: 40 }, (_, i) => `4k3/8/8/8/8/8/1P6/2K5 w - - ${i} 1 | ${i} | 0.5`);
  writeFileSync(positions, lines.join('\n'));
  await importData([positions], data);
});

test.each<[string, (folder: string) => Promise<unknown>]>([
  ['data import', async (out) => (await importData([positions], out)).sha256],
  ['data convert', (out) => convertData(data, join(out, 'a.txt')).then(() => readFileSync(join(out, 'a.txt')))],
  [
    'data sample',
    async (out) =>
      (await sampleData([data], join(out, 'a'), { validationOut: join(out, 'b'), validationShare: 0.5 })).sha256,
  ],
  [
    'generate',
    async (out) =>
      (await generate({ game: 'reversi', engine: 'builtin', depth: 1, positions: 30, seed: 1, threads: 1, out }))
        .sha256,
  ],
  ['net random', async (out) => (await randomNet({ arch: 'chess768_32x2-1', out: join(out, 'a.bin') })).sha256],
])('%s survives a full disk at any write', (_, work) => expectToSurviveFullDisk(work));
