import { appendFileSync, copyFileSync, cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { readManifest, writeDataSetManifest } from '@ign-train/provenance';
import { convertNet, generate, importData, pack, randomNet, sampleData, train, verify } from 'ign-train';
import { cli, repository, scratch } from 'test-support';
import { beforeAll, expect, test } from 'vitest';
import { forge } from '../forge.js';
import { statementOf, toyEngine } from '../toy-engine.js';
import { author, playing, training, VERIFIED, type Author } from './author.js';

let a: Author;
let net: string;

beforeAll(async () => {
  a = await author();
  const { at, signing } = a;
  await generate({ ...playing, out: at('data/games'), signing });
  const split = { validationOut: at('data/held'), validationShare: 0.3, shuffle: true, positions: 300, seed: 5 };
  await sampleData([at('data/games')], at('data/sample'), { ...split, signing });
  const data = { data: [at('data/sample')], validation: [at('data/held')] };
  ({ net } = await train({ ...training, ...data, out: at('run'), keepCheckpoints: true, signing }));
});

test('a packed submission holds only what is needed, and one command verifies it and writes the page', async () => {
  const [out, page] = [join(scratch(), 'submission'), join(scratch(), 'verdict.html')];
  writeFileSync(a.at('data/games/notes.txt'), 'private');
  const packed = await pack(net, { data: [a.folder], out });
  expect(packed).toMatchObject({ net: join(out, basename(net)), leftOut: [expect.any(String), expect.any(String)] });
  expect(readdirSync(out).sort()).toEqual(['data', basename(net), `${basename(net)}.sigstore.json`]);
  expect(String(readdirSync(out, { recursive: true }))).not.toMatch(/notes|sample|held|ckpt/);
  await expect(pack(net, { data: [a.folder], out })).rejects.toMatchObject({ code: 'ALREADY_EXISTS' });
  await expect(pack(net, { data: [a.at('run')], out: `${out}2` })).rejects.toThrow('the data set games');
  const partial = await pack(net, { data: [a.at('data/sample'), a.at('data/held')], out: `${out}2`, partial: true });
  expect(partial).toMatchObject({ leftOut: [], missing: [expect.stringContaining('games')] });

  const { status, stdout } = await cli(['verify', packed.net, '--data', out, ...a.flags, '--html', page, '--json']);
  const result = JSON.parse(stdout);
  expect([status, result]).toMatchObject([0, { verdict: 'verified', verified: true, untested: [] }]);
  expect(result.tested.map(({ check }: { check: string }) => check).join()).toBe(
    'policy,derivation,derivation,games,training',
  );
  expect(result.detection.chance).toBeLessThanOrEqual(1 - 0.99 ** 2);
  expect(3 * result.freeChoices.bytes).toBeLessThan(result.freeChoices.limit);
  const html = readFileSync(page, 'utf8');
  const digests = await Promise.all([net, a.at('data/games')].map(async (path) => (await readManifest(path)).sha256));
  for (const fact of [...digests, result.seed, `ign-train ${result.version}`, 'free choices'])
    expect(html).toContain(fact);
  expect(html).not.toMatch(/ign test-|ign-data-|<script/);
});

test('what is missing leaves the net unproved, with no chance given: exit 4, or 0 with --complete false', async () => {
  const command = ['verify', net, '--data', a.at('data/sample'), a.at('data/held'), ...a.flags];
  const { status, stdout } = await cli(command);
  expect([status, stdout]).toEqual([
    4,
    expect.stringMatching(/the data set games .* is not among[^]*\nunproved: .*\n$/),
  ]);
  expect(stdout).not.toContain('chance');
  const lenient = await cli([...command, '--complete', 'false', '--json']);
  expect([lenient.status, JSON.parse(lenient.stdout)]).toMatchObject([0, { verdict: 'unproved', verified: false }]);
  expect((await cli([...command, '--engine', './no-such-engine'])).status).toBe(2);
});

test('a set that claims to be a sample of clean data, and is not, passes the check and fails here', async () => {
  const parents = [await readManifest(a.at('data/games'))];
  const { signing } = a;
  const sample = await forge(a.at('data/sample'), {
    rows: ({ columns }) => columns.score[9]++,
    claims: { parents },
    signing,
  });
  expect(await cli(['verify', sample, '--data', a.at('data/games'), ...a.flags])).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/accepted: [^]*DIFFERS derivation.*column score[^]*not verified/),
  });
  for (const derivation of [{ operation: 'tidy' }, { operation: 'sample', mix: 'x' }]) {
    const unknown = await forge(a.at('data/sample'), { claims: { parents, derivation }, signing });
    expect((await a.judge(unknown, [a.at('data/games')])).failed).toEqual([expect.stringMatching(/^derivation/)]);
  }
});

test("games are audited against the lineage's statement, whatever manifest lies in their folder", async () => {
  const { signing } = a;
  const games = await forge(a.at('data/games'), { source: { depth: 2, deterministic: false }, signing });
  const sample = (await sampleData([games], join(scratch(), 'sample'), { signing })).folder;
  const { game, positions, sources } = await statementOf(a.at('data/games'));
  await writeDataSetManifest(games, { game, positions, sources }, signing);
  expect((await a.judge(sample, [games])).failed).toEqual([expect.stringMatching(/^games: game \d+: /)]);
});

test('foreign weights under an honest statement fail, also as the net that a teacher was converted from', async () => {
  const { signing } = a;
  const foreign = join(scratch(), 'foreign.bin');
  await randomNet({ arch: training.arch, seed: 77, out: foreign });
  await a.signAs(foreign, net);
  const teacher = await readManifest((await convertNet(foreign, `${foreign}.ckpt`, { signing })).out);
  const source = { teacher: { evidence: 'declared' as const, sha256: teacher.sha256 } };
  const child = await forge(a.at('data/games'), { source, claims: { teachers: [teacher] }, signing });
  expect((await a.judge(child, [a.at('data')])).failed).toEqual([
    expect.stringMatching(/^training: done again, the net/),
  ]);
  await a.signAs(foreign, net, { parameters: { batch: 1 } });
  expect((await a.judge(foreign, [a.at('data')])).failed).toEqual([expect.stringContaining('said to be measured')]);
});

test('a replaced or damaged data set or a changed net is named, and nothing is replayed', async () => {
  const copy = scratch();
  const broken = (cause: RegExp) => ({ verdict: 'not verified', failed: [expect.stringMatching(cause)], untested: [] });
  cpSync(a.at('data'), copy, { recursive: true });
  appendFileSync(
    join(
      copy,
      'games',
      readdirSync(join(copy, 'games')).find((name) => name.startsWith('shard'))!,
    ),
    ' ',
  );
  expect(await a.judge(net, [copy])).toEqual(broken(/^data: shard .* differs/));
  rmSync(join(copy, 'sample'), { recursive: true });
  cpSync(a.at('data/held'), join(copy, 'sample'), { recursive: true });
  expect(await a.judge(net, [copy])).toEqual(broken(/^data: it was replaced/));
  copyFileSync(a.director.trust[0], join(copy, 'net'));
  copyFileSync(`${net}.sigstore.json`, join(copy, 'net.sigstore.json'));
  expect(await a.judge(join(copy, 'net'), [copy])).toEqual(broken(/^policy.*was changed/));
  expect(await a.judge(net, [a.at('data')], { trust: [] })).toEqual(broken(/^policy.*not trusted/));
});

test('each set gets the engine of its name, and what cannot be tested is listed with its cause', async () => {
  const { signing } = a;
  const [root, toy] = [scratch(), toyEngine()];
  const [played, imported, mixed] = ['played', 'imported', 'mixed'].map((name) => join(root, name));
  await generate({ ...playing, engine: toy, options: {}, positions: 40, out: played, signing });
  const game = join(repository, 'packages/cli/test/fixtures/data/game.binpack');
  await importData([game], imported, { source: 'Toy 0.9', depth: 3, evaluation: 'hce', signing });
  await sampleData([played, imported], mixed, { signing });
  const run = (...engine: string[]) => a.judge(mixed, [root], { policy: 'own-data:Toy', engine });
  const declared = expect.stringMatching(/^games, declared/);
  expect(await run(toyEngine({ name: 'Other 2' }), toy)).toEqual({
    verdict: 'unproved',
    failed: [],
    untested: [declared],
  });
  expect((await run()).untested).toEqual([expect.stringContaining('input: it needs Toy 1.0'), declared]);
  expect((await run(toyEngine({ style: 7 }))).failed).toEqual([expect.stringMatching(/^games/)]);
});

test('a limit on time leaves the rest untested, and with kept checkpoints the training is replayed by stretches', async () => {
  const hurried = await verify(net, { ...a.director, data: [a.at('data')], timeLimit: 1e-6 });
  expect(hurried).toMatchObject({ verdict: 'unproved', tested: [{ check: 'policy' }], detection: null });
  expect(new Set(hurried.untested.map(({ why }) => why))).toEqual(new Set(['time']));
  const calm = await verify(net, { ...a.director, data: [a.folder], timeLimit: 1e7, games: 100 });
  expect(calm).toMatchObject({ verdict: VERIFIED.verdict, detection: { chance: 1 } });
  expect(calm.tested.at(-1)!.detail).toMatch(/each of its [2-9] stretches/);
});
