import { readFileSync, writeFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import * as provenance from '../src/index.js';
import { formatTree } from '../src/publish/lineage.js';
import { formatReport, readArtifact, readManifest, signLineage, stretchesOf, type Source } from '../src/index.js';
import { source, workshop } from './workshop.js';

const STRICT = 'extends: ign\nrequireMeasured: true';
const digest = (start: string) => start.padEnd(64, '0');

test.for<[string, Partial<Source>, string]>([
  ['limit', { grades: { limit: 'declared' } }, 'at the limit d8, which is declared'],
  ['engine', { grades: { engine: 'declared' } }, 'Igel 2.6.0, which is declared'],
])('an unconfirmed %s makes a source declared, wherever it is shown', async ([fact, facts, note]) => {
  const w = await workshop();
  const net = await w.net('net', { training: [await w.data('d', { sources: [source('Igel 2.6.0', facts)] })] });
  const report = await w.check('net');
  expect(report.nets[0]).toMatchObject({ accepted: true, notes: [expect.stringContaining(note)] });
  expect(report.nets[0].sources).toMatchObject([{ evidence: 'declared', grades: { [fact]: 'declared' } }]);
  const table = await provenance.generationTable([w.at('net')]);
  for (const text of [formatReport(report), formatTree(provenance.lineageOf(net)), table.markdown])
    expect(text).toContain(`${fact} declared`);
  expect(await w.rules('net', { policy: w.file('p.yaml', STRICT) })).toEqual([1]);
});

test('a net that was given but not seen in use is declared, and does not overrule the known one', async () => {
  const w = await workshop();
  const teacher = await w.net('teacher');
  const policy = w.file('p.yaml', `extends: ign\nknownBinaries: [{ sha256: ${digest('b')}, net: foreign }]`);
  for (const net of ['measured', 'declared'] as const) {
    const facts = { engine: { name: 'Igel 3.0.0', sha256: digest('b') }, grades: { net } };
    const sources = [source('', { ...facts, teacher: { sha256: teacher.sha256, evidence: 'file' } })];
    await w.data(net, { sources, teachers: [teacher] });
  }
  expect([await w.rules('measured', { policy }), await w.rules('declared', { policy })]).toEqual([[], [1]]);
});

test.for<[string, Partial<Source>]>([
  ['a declared score unit', { scoreUnit: 100, grades: { scoreUnit: 'declared' } }],
  ['a soft node limit', { depth: undefined, softNodes: 5000 }],
  ['static labels on neighbours', { depth: undefined, staticEval: true, supplies: 'scores', neighbours: { each: 4 } }],
])('%s passes a policy that demands measured evidence', async ([, facts]) => {
  const w = await workshop();
  await w.data('d', { parents: [await w.data('parent')], sources: [source('Igel 2.6.0', facts)] });
  expect((await w.check('d', { policy: w.file('p.yaml', STRICT) })).violations).toEqual([]);
});

test('an endorsed statement is declared, since anyone could have edited it', async () => {
  const w = await workshop();
  await w.data('d', { sources: [source('Stockfish 15')] }, {});
  const path = w.at('d/manifest.sigstore.json');
  const bundle = JSON.parse(readFileSync(path, 'utf8'));
  bundle.dsseEnvelope.payload = btoa(atob(bundle.dsseEnvelope.payload).replace('Stockfish 15', 'Igel 2.6.0'));
  writeFileSync(path, JSON.stringify(bundle));
  await w.net('net', { training: [await readManifest(w.at('d'))] });
  await signLineage(w.at('net'), w.author);
  expect((await w.check('net')).nets[0]).toMatchObject({ accepted: true, sources: [{ evidence: 'declared' }] });
  expect(await w.rules('net', { policy: w.file('p.yaml', STRICT) })).toEqual([1]);
  expect(formatTree(provenance.lineageOf(await readManifest(w.at('net'))))).toContain('d8 (declared)');
  expect((await provenance.generationTable([w.at('net')])).markdown).toContain('d8 (declared)');
});

test('a hardware claim that its own signer adds later leaves a statement measured', async () => {
  const w = await workshop();
  await w.net('net', {}, { key: w.author.key });
  await signLineage(w.at('net'), w.author);
  expect(await w.rules('net', { policy: w.file('p.yaml', STRICT) })).toEqual([]);
});

describe('stretches', () => {
  async function resumed(...signings: ((w: Awaited<ReturnType<typeof workshop>>) => provenance.Signing)[]) {
    const w = await workshop();
    const training = [await w.data('d')];
    let resumes: provenance.Manifest | undefined;
    for (const [number, signing] of signings.entries())
      resumes = await w.net(`part${number}`, { training, resumes, positionsSeen: 100 * (number + 1) }, signing(w));
    return { ...w, training, last: resumes!, name: `part${signings.length - 1}` };
  }

  test('each keeps its signer and hardware, and all are judged', async () => {
    const w = await resumed(
      (w) => ({ ...w.stranger, hardware: 'other' }),
      (w) => w.author,
      (w) => w.author,
    );
    expect(stretchesOf(w.last)).toEqual([
      { signer: w.stranger.key.id, hardware: 'other', from: 0, to: 100 },
      { signer: w.author.key.id, hardware: 'own', from: 100, to: 300 },
    ]);
    const report = await w.check(w.name);
    expect(report.violations).toMatchObject([{ rule: 4, message: expect.stringContaining('not trusted') }]);
    expect(report.nets[0].signers.map(({ standing }) => standing)).toEqual(['trusted', 'not trusted']);
    expect(report.nets[0].sources).toMatchObject([{ positions: 1000 }]);
    const both = await w.check(w.name, { trust: [w.at('author.pub'), w.at('stranger.pub')] });
    expect(both.violations).toMatchObject([{ rule: 4, message: expect.stringContaining('"other" hardware') }]);
  });

  test('one that was not signed makes the run declared', async () => {
    const w = await resumed(
      () => ({}),
      (w) => w.author,
    );
    expect(await w.rules(w.name)).toEqual([4]);
    await signLineage(w.at(w.name), w.author);
    expect([await w.rules(w.name), await w.rules(w.name, { policy: w.file('p.yaml', STRICT) })]).toEqual([[], [1]]);
    expect((await provenance.generationTable([w.at(w.name)])).rows).toMatchObject([{ evidence: 'declared' }]);
  });

  test('weights without a manifest, or from a run on other data, are not a stretch', async () => {
    const w = await resumed((w) => ({ ...w.author, hardware: 'rented' }));
    await w.net('bare', { training: w.training, resumes: await readArtifact(w.file('foreign.ckpt')) });
    await w.net('later', { training: w.training, resumes: await readManifest(w.at('bare')) });
    await w.net('other', { resumes: w.last });
    for (const name of ['bare', 'later', 'other']) expect(await w.rules(name)).toEqual([1]);
  });

  test("a data set's positions count once", async () => {
    const w = await workshop();
    const resumes = await w.data('half', { sources: [source('Igel 2.6.0 64 BMI2', { positions: 500 })] }, w.stranger);
    await w.data('whole', { resumes });
    expect(await w.rules('whole')).toEqual([4]);
    const { nets } = await w.check('whole', {
      trust: [w.at('author.pub'), w.at('stranger.pub')],
      data: [w.at('whole')],
    });
    expect(nets[0]).toMatchObject({ accepted: true, notes: [], sources: [{ evidence: 'measured', positions: 1000 }] });
  });
});

test('reports name every signer and book, and a policy can judge books', async () => {
  const w = await workshop();
  const book = { name: 'uho.epd', sha256: digest('b') };
  const teacher = await w.net('teacher', {
    training: [await w.data('old', { sources: [source('Igel 2.6.0', { book })] })],
  });
  const net = await w.net('net', { training: [await w.taughtBy('new', teacher)] });
  expect(formatReport(await w.check('net'))).toContain(`signer: ${w.author.key.id}, trusted, signed 4, own hardware`);
  for (const text of [formatReport(await w.check('net')), formatTree(provenance.lineageOf(net))])
    expect(text).toContain(`uho.epd, SHA-256 ${book.sha256}`);
  const under = (line: string) => w.rules('net', { policy: w.file('p.yaml', `extends: ign\n${line}`) });
  expect(await under(`allowedBooks: [${book.sha256}]`)).toEqual([]);
  expect(await under('allowedBooks: []')).toEqual([1]);
  expect(await under(`forbiddenBooks: [${book.sha256}]`)).toEqual([1]);
});

test('a net that was trained elsewhere is attested as declared, and no lineage is replaced', async () => {
  const w = await workshop();
  await w.data('data');
  const options = { data: [w.at('data')], config: w.file('train.rs'), out: w.at('gpu.bin') };
  await expect(provenance.attest(options, w.author)).rejects.toMatchObject({ code: 'FILE_NOT_FOUND' });
  w.file('gpu.bin');
  await provenance.attest(options, w.author);
  expect((await w.check('gpu.bin')).nets[0]).toMatchObject({
    accepted: true,
    notes: [expect.stringContaining('declared')],
  });
  await expect(provenance.attest(options, w.stranger)).rejects.toMatchObject({ code: 'ALREADY_EXISTS' });
  await w.net('measured');
  await expect(provenance.attest({ ...options, out: w.at('measured') }, w.author)).rejects.toMatchObject({
    code: 'ALREADY_EXISTS',
  });
});
