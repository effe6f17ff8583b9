// Each file has what a real engine printed for `eval` when it was built with the test net of its description.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { sha256 } from '@ign-train/base/internal';
import { bestAgreement, checkedPositions } from '@ign-train/chess/internal';
import { repository } from 'test-support';
import { expect, test } from 'vitest';
import { netValues } from '../src/check/readings.js';
import { testNet } from '../src/check/test-net.js';
import { loadArchitecture } from '../src/index.js';

const folder = join(import.meta.dirname, 'engine-values');
const examples = join(repository, 'examples/nets');
const printed = readdirSync(folder).map((name) => JSON.parse(readFileSync(join(folder, name), 'utf8')));

test('every example of an engine has been run against it', () => {
  const ofEngines = readdirSync(examples).filter((name) => !name.startsWith('bullet'));
  expect(printed.map(({ arch }) => arch)).toEqual(expect.arrayContaining(ofEngines));
});

test.each(printed)('$engine was given these bytes, and printed these values', async (stored) => {
  const { engine, arch, line, numbers } = stored;
  const net = testNet(await loadArchitecture(arch.endsWith('.yaml') ? join(examples, arch) : arch));
  expect(sha256(net.toBytes())).toBe(stored.sha256);
  const { readingsOf, hasFloats } = netValues(net, engine);
  const found = bestAgreement([{ line, numbers, isForWhite: false }], checkedPositions().map(readingsOf), hasFloats)!;
  expect([found.isExact, new Set(numbers).size > 80]).toEqual([true, true]);
});
