// Each thing has one identity, and a name or a claim cannot stand in for it.
import { sha256 } from '@ign-train/base/internal';
import { expect, test } from 'vitest';
import { formatReport, loadPolicy, writeConversionManifest, type Source } from '../src/index.js';
import { isEmptyRange, inRange } from '../src/check/versions.js';
import { tableRow } from '../src/publish/table.js';
import { source, workshop } from './workshop.js';

const known = sha256('known net');
const strict = `extends: ign\nrequireMeasured: true\nknownNets: ['${known}']`;

test("a known net's name without a digest, or a claimed conversion of one, is not measured", async () => {
  const w = await workshop();
  const policy = w.file('p.yaml', strict);
  await w.data('named', { sources: [source('Igel 2.9.0', { teacher: { evidence: 'file', name: 'ign-0-9b1937cc' } })] });
  await w.taughtBy('digest', { sha256: known });
  await writeConversionManifest(w.file('converted'), { from: { sha256: known } }, w.author);
  expect(await w.rules('digest', { policy })).toEqual([]);
  for (const name of ['named', 'converted']) expect(await w.rules(name, { policy })).toEqual([1]);
});

test.for<[string, Partial<Source>, number[]]>([
  ['reversi', {}, []],
  ['chess', {}, [1]],
  ['reversi', { softNodes: 5000 }, [1]],
  ['reversi', { staticEval: true }, [1]],
])('solved endings of %s by any engine, with %j, break the rules %j', async ([game, more, rules]) => {
  const w = await workshop();
  const solver = source('Other 1', {
    depth: undefined,
    evaluation: 'solver',
    supplies: 'scores',
    solvedEmpties: 12,
    ...more,
  });
  await w.data('d', { game, parents: [await w.data('parent', { game })], sources: [solver] });
  expect(await w.rules('d', { policy: w.file('p.yaml', strict) })).toEqual(rules);
});

test('a data set that is named has its shards hashed', async () => {
  const w = await workshop();
  await w.data('d');
  expect(formatReport(await w.check('d'))).toMatch(/every shard matches[^]*accepted: d under the ign policy$/);
  w.file('d/0.arrow', 'x');
  expect(await w.rules('d')).toEqual([1]);
});

test('a range is empty just when no version is in it, and a policy with one is bad', async () => {
  const versions = Array.from({ length: 256 }, (_, n) => [n >> 6, (n >> 4) & 3, (n >> 2) & 3, n & 3]);
  const bounds = ['', '>', '>=', '<', '<='].flatMap((sign) =>
    ['0', '1.2', '1.2.0', '1.2.0.1', '2'].map((at) => sign + at),
  );
  for (const range of bounds.flatMap((first) => bounds.map((second) => `${first} ${second}`)))
    expect(isEmptyRange(range), range).toBe(!versions.some((version) => inRange(version, range)));
  const w = await workshop();
  const path = w.file('p.yaml', "engines: [{ name: Igel, exclude: ['2.0 2.1'] }]");
  await expect(loadPolicy(path)).rejects.toMatchObject({
    code: 'BAD_POLICY',
    message: expect.stringContaining('"2.0 2.1"'),
  });
});

test('the claims policy allows any source, and still asks for a trusted signature', async () => {
  const w = await workshop();
  const sources = [source('Edax 4.4', { evaluation: 'hce' }), source('', { engine: undefined, origin: 'human games' })];
  await w.net('net', { training: [await w.data('d', { sources })] });
  expect(await w.rules('net', { policy: 'claims' })).toEqual([]);
  expect(await w.rules('net', { policy: 'claims', trust: [w.at('stranger.pub')] })).toEqual([4]);
});

test('the table counts the same games once', async () => {
  const w = await workshop();
  const run = (name: string, seed: number, positions: number) =>
    w.data(name, { sources: [source('Igel 2.6.0', { deterministic: true, seed, positions })] });
  const first = await run('first', 1, 2000);
  const sample = await w.data('sample', { parents: [first], positions: 500 });
  const training = [first, await run('longer', 1, 3000), await run('other', 2, 4000), sample];
  expect(tableRow(await w.net('net', { training })).quantity).toBe('7k d8');
});
