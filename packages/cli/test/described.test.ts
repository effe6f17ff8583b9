import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { defineFeatureSet, loadNnueNet, type NetDescription } from '@ign-train/nnue';
import { convertNet, describeNet, evaluateNet, importData, randomNet, train } from 'ign-train';
import { cliJson, repository, scratch } from 'test-support';
import { beforeAll, expect, test } from 'vitest';

const home = scratch();
const [data, positions] = [join(home, 'data'), join(home, 'positions.txt')];
const QUEEN_UP = 'rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1';

beforeAll(async () => {
  await importData([join(repository, 'examples/data/validation.binpack')], data);
  writeFileSync(positions, `${QUEEN_UP}\n`);
});

async function narrowAlexandria(width: number): Promise<NetDescription> {
  const description = await describeNet(join(repository, 'examples/nets/alexandria.yaml'));
  return { ...description, accumulator: { ...description.accumulator, width } };
}

test('a described net needs no flag in another process, and a wider one starts from it', async () => {
  const run = { data, threads: 1, parameters: { positions: 60_000, batch: 512 } };
  const { net } = await train({ ...run, arch: await narrowAlexandria(16), out: join(home, 'small') });
  const [ours] = await evaluateNet(net, positions);
  expect(ours.value).toBe(Math.trunc(ours.raw * 362));
  expect(await cliJson(['net', 'eval', net, '--positions', positions])).toEqual([ours]);
  expect(await cliJson(['reproduce', net, '--data', data])).toMatchObject({ reproduced: true });

  const still = { positions: 512, batch: 512, learningRate: 1e-9 };
  const wide = await train({
    ...run,
    parameters: still,
    arch: await narrowAlexandria(32),
    from: net,
    out: join(home, 'wide'),
  });
  expect((await loadNnueNet(wide.net)).evaluate(QUEEN_UP)).toBeCloseTo(ours.raw, 4);
});

test('the command opens a net whose feature set a program defined, and its checkpoint', async () => {
  defineFeatureSet({
    name: 'files',
    orient: (colour) => 56 * colour,
    bucket: (king) => king & 7,
    plane: (type) => type,
  });
  const { out } = await randomNet({ arch: 'files_16x2-1', out: join(home, 'files.bin') });
  const checkpoint = (await convertNet(out, join(home, 'files.ckpt'))).out;
  for (const path of [out, checkpoint])
    expect(await cliJson(['net', 'eval', path, '--positions', positions])).toEqual(await evaluateNet(out, positions));
});
