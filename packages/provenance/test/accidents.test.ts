// Ways in which a check could pass without having looked.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { repository } from 'test-support';
import { expect, test } from 'vitest';
import { formatReport } from '../src/index.js';
import { requireWholeName } from '../src/internal.js';
import { source, workshop } from './workshop.js';

test.skipIf(process.platform === 'win32')(
  'a file or a folder that is named like the pattern hides nothing',
  async () => {
    const w = await workshop();
    const training = [await w.data('d')];
    for (const folder of ['*', 'other']) mkdirSync(w.at(folder));
    for (const name of ['*.bin', '*/net']) await w.net(name, { training });
    for (const name of ['foreign.bin', 'other/net']) w.file(name);
    for (const pattern of ['*.bin', '*/net'])
      expect((await w.check(pattern)).nets.map(({ accepted }) => accepted)).toEqual([true, false]);
  },
);

test('what a pattern skips is listed, a net among it fails the check, and only a small text file passes for housekeeping', async () => {
  const w = await workshop();
  for (const folder of ['nets/old', 'nets/node_modules']) mkdirSync(w.at(folder), { recursive: true });
  await w.net('nets/good.bin', { training: [await w.data('d')] });
  for (const name of ['old/a.bin', 'node_modules/b.bin', 'c.sigstore.json', '.gitkeep']) w.file(`nets/${name}`);
  const skippedBy = async (pattern: string) => {
    const report = await w.check(pattern);
    for (const { path } of report.skipped!) expect(formatReport(report)).toContain(`skipped ${path}: `);
    return [
      report.accepted,
      ...report.skipped!.map(({ path }) => relative(w.at('nets'), path).replaceAll('\\', '/')).sort(),
    ];
  };
  const hidden = ['c.sigstore.json', 'node_modules', 'node_modules/b.bin', 'old', 'old/a.bin'];
  expect(await skippedBy('nets/*')).toEqual([false, '.gitkeep', ...hidden]);
  expect(await skippedBy('nets/*.bin')).toEqual([false, 'node_modules/b.bin', 'old/a.bin']);
  expect(await skippedBy('nets/**/*.bin')).toEqual([false, 'node_modules/b.bin']);
  for (const name of ['old/a.bin', 'node_modules/b.bin', 'c.sigstore.json']) rmSync(w.at(`nets/${name}`));
  expect(await skippedBy('nets/*')).toEqual([true, '.gitkeep', 'node_modules', 'old']);
  await expect(w.check('nets/.git*')).rejects.toThrow('.gitkeep: it is not a net');
  w.file('nets/.gitkeep', 'weights'.repeat(5000));
  expect((await w.check('nets/*')).accepted).toBe(false);
});

test('a rejection that is printed into a closed pipe still exits 1', async () => {
  const w = await workshop();
  const args = [join(repository, 'packages/provenance/bin/ign-check.js'), w.file('net'), '--github'];
  const child = spawn(process.execPath, args, { env: { ...process.env, GITHUB_STEP_SUMMARY: '' } });
  for (const stream of [child.stdout, child.stderr]) stream.destroy();
  expect((await once(child, 'exit'))[0]).toBe(1);
});

test('with the data at hand, each set that the net names is there and matches, or is named', async () => {
  const w = await workshop();
  mkdirSync(w.at('sets'));
  const sample = await w.data('sets/sample', { parents: [await w.data('sets/parent')] });
  await w.net('net', { training: [sample, await w.data('sets/second')], validation: [await w.data('sets/held')] });
  const check = async () => (await w.check('net', { data: [w.at('sets')] })).nets[0];
  const faults = async () => (await check()).violations.map(({ rule, message }) => `${rule} ${message}`);
  expect(await check()).toMatchObject({ accepted: true, notes: [], verified: { length: 4 } });

  await w.data('foreign');
  cpSync(w.at('foreign'), w.at('sets/parent'), { recursive: true });
  expect(await faults()).toEqual([expect.stringMatching(/^1 data set parent .* was replaced/)]);
  rmSync(w.at('sets/parent'), { recursive: true });
  expect(await check()).toMatchObject({ accepted: true, notes: [expect.stringMatching(/parent .* not verified/)] });
  rmSync(w.at('sets/held'), { recursive: true });
  w.file('sets/second/index.json', '{}');
  expect(await faults()).toEqual([
    expect.stringMatching(/^1 data set second .* replaced/),
    expect.stringMatching(/^2 data set held .* is not in/),
  ]);
});

test('measured data cannot be excused from the data at hand as that of a history', async () => {
  const w = await workshop();
  const [derivation, present] = [{ operation: 'declared in a history' }, await w.data('present')];
  for (const evidence of ['declared', 'measured'] as const) {
    const gone = await w.data(`${evidence}-data`, { derivation, sources: [source('Igel 2.6.0', { evidence })] });
    await w.net(evidence, { training: [present, gone] });
  }
  const data = [w.at('present')];
  expect([await w.rules('declared', { data }), await w.rules('measured', { data })]).toEqual([[], [1]]);
});

test.for([
  'Igel 3.0.0 relabelled by Komodo 14',
  'Igel 3.0.0 (rescored with Leela)',
  'Igel 3.0.0 64 Komodo 14',
  'Igel 3.0.0 avx2/relabeled',
])('%s discloses something, and passes for Igel under no policy', async (name) => {
  const w = await workshop();
  expect(() => requireWholeName(name)).toThrow('--origin');
  for (const evidence of ['declared', 'measured'] as const) {
    await w.data(evidence, { sources: [source(name, { evidence, evaluation: 'nnue' })] });
    for (const policy of ['ign', 'own-data:Igel']) expect(await w.rules(evidence, { policy })).toEqual([1]);
  }
});

test('builds are read, and an unknown word is refused from a person and noted from an engine', async () => {
  for (const name of [
    'Igel 3.6.25 64 BMI2 AVX512 VNNI512',
    'Stockfish dev-20240101-1a2b3c4d',
    'Toga II 3.0',
    'Lc0 v0.31.0-rc2',
    'Ethereal 14.25 (NNUE, AVX2)',
    'My Engine',
  ])
    requireWholeName(name);
  const w = await workshop();
  for (const evidence of ['declared', 'measured'] as const)
    await w.data(evidence, { sources: [source('Mine 2.0 Falcon 64', { evidence, evaluation: 'hce' })] });
  const policy = 'own-data:Mine';
  expect(await w.rules('declared', { policy })).toEqual([1]);
  expect((await w.check('measured', { policy })).nets[0]).toMatchObject({
    accepted: true,
    notes: [expect.stringContaining('"falcon"')],
  });
});

test('an origin beside an engine is shown and judged', async () => {
  const w = await workshop();
  await w.data('d', { sources: [source('Igel 2.6.0', { origin: 'relabelled by Komodo 14' })] });
  expect(await w.rules('d')).toEqual([1]);
  const report = await w.check('d', { policy: w.file('p.yaml', 'extends: ign\norigins: [relabelled by Komodo 14]') });
  expect(report.nets[0]).toMatchObject({ accepted: true, sources: [{ name: expect.stringContaining('Komodo 14') }] });
});

test('a manifest that an editor saved again is the same manifest', async () => {
  const w = await workshop();
  await w.net('net');
  const path = w.at('net.sigstore.json');
  const text = readFileSync(path, 'utf8');
  const { dsseEnvelope, ...rest } = JSON.parse(text);
  const indented = `${JSON.stringify({ dsseEnvelope, ...rest }, null, 2)}\n`;
  const crlf = indented.replaceAll('\n', '\r\n');
  for (const saved of [
    `${text}\n`,
    indented,
    crlf,
    `\ufeff${crlf}`,
    Buffer.from(`\ufeff${crlf}`, 'utf16le'),
    text.replaceAll('/', '\\/'),
  ]) {
    writeFileSync(path, saved);
    expect((await w.check('net')).violations).toEqual([]);
  }
});
