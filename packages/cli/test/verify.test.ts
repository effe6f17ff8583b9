import { copyFileSync, cpSync, mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import * as provenance from '@ign-train/provenance';
import { readManifest, type NetPredicate, type Signing } from '@ign-train/provenance';
import { convertNet, generate, importData, randomNet, sampleData, train, verify } from 'ign-train';
import { cli, repository, scratch } from 'test-support';
import { beforeAll, expect, test } from 'vitest';
import { forge } from './forge.js';
import { statementOf, toyEngine } from './toy-engine.js';

const folder = scratch();
const at = (name: string) => join(folder, name);
const playing = {
  engine: 'builtin',
  threads: 1,
  options: { Hash: 1 },
  depth: 1,
  maxPlies: 30,
  repeatTable: 1,
  positions: 400,
};
const training = { arch: 'chess768_32x2-1', positions: 384, batch: 128, threads: 1, checkpointEvery: 128 };
const director = { policy: 'own-data:ign-train', trust: [at('author.pub')], threads: 1, seed: 1, games: 1 };
let signing: Signing;
let net: string;

beforeAll(async () => {
  await provenance.generateKeyFiles(at('author'));
  signing = { key: await provenance.loadSigningKey(at('author.key')), hardware: 'own' };
  await generate({ ...playing, out: at('data/games'), signing });
  const split = { validationOut: at('data/held'), validationShare: 0.3, shuffle: true, positions: 300, seed: 5 };
  await sampleData([at('data/games')], at('data/sample'), { ...split, ...signing });
  const data = { data: [at('data/sample')], validation: [at('data/held')] };
  ({ net } = await train({ ...training, ...data, out: at('run'), keepCheckpoints: true, signing }));
});

const outcomes = async (path: string, data: string[], options = {}) => {
  const { verified, tested, untested } = await verify(path, { ...director, data, ...options });
  const failed = tested.filter(({ passed }) => !passed).map(({ check, detail }) => `${check}: ${detail}`);
  return { verified, failed, untested: untested.map(({ check, reason }) => `${check}: ${reason}`) };
};

test('one command tests the policy, each derivation, the games and the training', async () => {
  const flags = ['--data', at('data'), '--policy', director.policy, '--trust', at('author.pub'), '--threads', '1'];
  const { status, stdout } = await cli(['verify', net, ...flags, '--json']);
  const result = JSON.parse(stdout);
  expect([status, result]).toMatchObject([0, { verified: true, untested: [], detection: { share: 0.01, chance: 1 } }]);
  expect(result.tested.map(({ check }: { check: string }) => check)).toEqual([
    'policy',
    'derivation',
    'derivation',
    'games',
    'training',
  ]);
});

test('a set that claims to be a sample of clean data, and is not, passes the check and fails here', async () => {
  const parents = [await readManifest(at('data/games'))];
  const sample = await forge(at('data/sample'), {
    rows: ({ columns }) => columns.score[9]++,
    claims: { parents },
    signing,
  });
  const data = [sample, at('data/games')];
  expect(
    await cli([
      'verify',
      sample,
      '--data',
      ...data,
      '--games',
      '1',
      '--policy',
      director.policy,
      '--trust',
      at('author.pub'),
    ]),
  ).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/accepted: [^]*DIFFERS derivation.*column score[^]*not verified/),
  });
  for (const derivation of [undefined, { operation: 'tidy' }, { operation: 'sample', mix: 'x' }]) {
    const unknown = await forge(at('data/sample'), { claims: { parents, derivation }, signing });
    expect(
      (await outcomes(unknown, [at('data/games')], { timeLimit: derivation?.mix ? undefined : 1e-6 })).failed,
    ).toEqual([expect.stringMatching(/^derivation/)]);
  }
  expect(await outcomes(at('data/sample'), [at('data/sample')])).toMatchObject({
    verified: true,
    untested: [expect.stringContaining('its parent games'), expect.stringMatching(/^games: it is not among/)],
  });
});

test("games are audited against the lineage's statement, whatever manifest lies in their folder", async () => {
  const games = await forge(at('data/games'), { source: { depth: 2, deterministic: false }, signing });
  const sample = (await sampleData([games], join(scratch(), 'sample'), signing)).folder;
  const { game, positions, sources } = await statementOf(at('data/games'));
  await provenance.writeDataSetManifest(games, { game, positions, sources }, signing);
  expect((await outcomes(sample, [games])).failed).toContainEqual(expect.stringMatching(/^games: game \d+: /));
});

test('foreign weights under an honest statement fail, also as the net that a teacher was converted from', async () => {
  const foreign = join(scratch(), 'foreign.bin');
  await randomNet({ arch: training.arch, seed: 77, out: foreign });
  const { signer, hardware, ...honest } = (await readManifest(net)).head.predicate as NetPredicate;
  expect([signer, hardware]).toEqual([signing.key!.id, 'own']);
  const data = { training: [await readManifest(at('data/sample'))], validation: [await readManifest(at('data/held'))] };
  await provenance.writeNetManifest(foreign, { ...honest, ...data, startingWeights: undefined }, signing);
  const teacher = (await convertNet(foreign, `${foreign}.ckpt`, { signing })).out;
  const taught = { teacher: { evidence: 'declared' as const, sha256: (await readManifest(teacher)).sha256 } };
  const child = await forge(at('data/games'), {
    source: taught,
    claims: { teachers: [await readManifest(teacher)] },
    signing,
  });
  expect((await outcomes(child, [at('data')])).failed).toEqual([
    expect.stringMatching(/^training: done again, the net/),
  ]);
  await provenance.writeNetManifest(
    foreign,
    { ...honest, ...data, startingWeights: undefined, parameters: { batch: 1 } },
    signing,
  );
  expect((await outcomes(foreign, [at('data')])).failed).toEqual([expect.stringContaining('said to be measured')]);
});

test('a replaced data set or a changed net is named, and nothing of it is replayed', async () => {
  const copy = scratch();
  cpSync(at('data'), copy, { recursive: true });
  rmSync(join(copy, 'sample'), { recursive: true });
  cpSync(at('data/held'), join(copy, 'sample'), { recursive: true });
  expect(await outcomes(net, [copy])).toMatchObject({
    verified: false,
    failed: [expect.stringMatching(/^policy.*data set sample/)],
  });
  copyFileSync(at('author.pub'), join(copy, 'net'));
  copyFileSync(`${net}.sigstore.json`, join(copy, 'net.sigstore.json'));
  expect(await outcomes(join(copy, 'net'), [copy])).toEqual({
    verified: false,
    failed: [expect.stringContaining('was changed')],
    untested: [],
  });
});

test('each set gets the engine of its name, and what cannot be tested is listed with its reason', async () => {
  const [root, toy] = [scratch(), toyEngine()];
  mkdirSync(join(root, 'sets'));
  const [played, imported, mixed] = ['played', 'imported', 'mixed'].map((name) => join(root, 'sets', name));
  await generate({ ...playing, engine: toy, options: {}, positions: 40, out: played, signing });
  const game = join(repository, 'packages/cli/test/fixtures/data/game.binpack');
  await importData([game], imported, { source: 'Toy 0.9', depth: 3, evaluation: 'hce', ...signing });
  await sampleData([played, imported], mixed, signing);
  const run = (options: object) => outcomes(mixed, [root], { policy: 'own-data:Toy', ...options });
  const declared = expect.stringContaining('declared');
  const stranger = toyEngine({ name: 'Other 2' });
  expect(await run({ engine: [stranger, toy] })).toEqual({ verified: true, failed: [], untested: [declared] });
  expect(await run({ engine: [], complete: true })).toEqual({
    verified: false,
    failed: [],
    untested: [expect.stringContaining('it needs Toy 1.0'), declared],
  });
  expect((await run({ engine: [toyEngine({ style: 7 })] })).failed).toEqual([expect.stringMatching(/^games/)]);
});

test('a limit on time leaves the rest untested, and with kept checkpoints the training is replayed by stretches', async () => {
  const hurried = await verify(net, { ...director, data: [at('data')], timeLimit: 1e-6 });
  expect(hurried).toMatchObject({ verified: true, tested: [{ check: 'policy' }], detection: { chance: 0 } });
  expect(hurried.untested.map(({ reason }) => reason)).toEqual(Array(4).fill('the time ran out'));
  const calm = await verify(net, { ...director, data: [at('data'), at('run')], timeLimit: 1e6, forgery: 0.5 });
  expect(calm).toMatchObject({ verified: true, untested: [], detection: { share: 0.5, chance: 0.5 } });
  expect(calm.tested.at(-1)!.detail).toMatch(/each of its [2-9] stretches/);
});
