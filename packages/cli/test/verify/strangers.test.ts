// An author who holds a trusted key and may sign anything, and honest work that must not suffer for it.
import { copyFileSync, existsSync, mkdirSync, readFileSync, renameSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { sha256File } from '@ign-train/base/internal';
import { loadPolicy, readManifest, writeNetManifest } from '@ign-train/provenance';
import { describeNet, generate, pack, permuteNet, randomNet, rescore, sampleData, train } from 'ign-train';
import { posixOnly, scratch } from 'test-support';
import { beforeAll, expect, test } from 'vitest';
import { forge } from '../forge.js';
import { fileWith, newFolder, statementOf, toyEngine } from '../toy-engine.js';
import { author, playing, training, VERIFIED, type Author } from './author.js';

let a: Author;
let games: string;
const only = (verdict: string, list: 'failed' | 'untested', cause: RegExp) => ({
  ...VERIFIED,
  verdict,
  [list]: [expect.stringMatching(cause)],
});

beforeAll(async () => {
  a = await author();
  games = (await generate({ ...playing, positions: 1200, out: newFolder(), signing: a.signing })).out;
});

test('the rows that reach training are replayed, however small a part of their set they are', async () => {
  const { signing } = a;
  const FALSE_SCORE = 777;
  const planted = await forge(games, {
    rows: ({ columns: { score, game } }) => game.forEach((number, row) => number === 17 && (score[row] = FALSE_SCORE)),
    records: (record) => ({
      ...record,
      ...(record.game === 17 && {
        scores: record.scores.map((score) => (typeof score === 'number' ? FALSE_SCORE : score)),
      }),
    }),
    signing,
  });
  expect(await a.judge(planted, [planted], { games: 1 })).toEqual(VERIFIED);
  const chosen = (await sampleData([planted], newFolder(), { where: 'game = 17', shuffle: true, signing })).folder;
  const { net } = await train({
    ...training,
    data: [chosen],
    validation: [games],
    allowRepeats: true,
    out: newFolder(),
    signing,
  });
  expect(await a.judge(net, [planted, games], { games: 1 })).toEqual(
    only('not verified', 'failed', /^games: game 17: /),
  );
});

test('the same games under several score units leave a net unproved', async () => {
  const { signing } = a;
  const sets = [];
  for (const scoreUnit of [100, 150])
    sets.push((await generate({ ...playing, positions: 40, scoreUnit, out: newFolder(), signing })).out);
  const { folder } = await sampleData(sets, newFolder(), { dedupe: true, signing });
  expect(await a.judge(folder, sets)).toEqual(
    only('unproved', 'untested', /^choices, free choices: .*another score unit/),
  );
});

test('signed SQL is killed at the limit of memory or of time', async () => {
  const { signing } = a;
  const signed = async (where: string) =>
    forge(games, {
      claims: { sources: [], parents: [await readManifest(games)], derivation: { operation: 'sample', where } },
      signing,
    });
  const tenfold = (text: string) => `replace(${text}, 'w', 'wwwwwwwwww')`;
  const greedy = await signed(`length(${Array.from({ length: 6 }).reduce<string>(tenfold, 'side')}) > 0`);
  expect(await a.judge(greedy, [games], { memoryLimit: '200MB' })).toEqual(
    only('unproved', 'untested', /^derivation, room/),
  );
  const endless = await signed(
    '(SELECT sum(hash(a.id, b.id, c.id, d.id)) FROM positions a, positions b, positions c, positions d) > 0',
  );
  expect(await a.judge(endless, [games], { timeLimit: 1 })).toMatchObject({ verdict: 'unproved', failed: [] });
});

test('a small file is not a huge random net', async () => {
  const path = fileWith('net.nnue', 'x'.repeat(1000));
  const { toolkit } = (
    await readManifest((await randomNet({ arch: training.arch, out: join(scratch(), 'r.bin') })).out)
  ).head.predicate as never;
  const claims = {
    generation: 'random',
    architecture: 'halfkav2_hm_3072x2-15-32',
    parameters: { random: true, seed: 1 },
  };
  await writeNetManifest(path, { ...claims, toolkit, positionsSeen: 0, training: [] }, a.signing);
  expect(await a.judge(path, [path], { memoryLimit: '100MB' })).toEqual(
    only('not verified', 'failed', /^training: it cannot be done again/),
  );
});

test('an engine is sent no size, text or file name of the author’s, and links are not followed', async (context) => {
  posixOnly(context);
  const { signing } = a;
  const root = scratch();
  const heard = join(scratch(), 'heard');
  const engine = toyEngine({ evalFile: true, hash: true, heard });
  const teacher = (await randomNet({ arch: training.arch, out: join(root, 'teacher.bin'), signing })).out;
  const data = (await generate({ ...playing, engine, net: teacher, positions: 40, out: join(root, 'data'), signing }))
    .out;
  const judge = (set: string) => a.judge(set, [root], { policy: 'own-data:Toy', engine: [engine] });
  renameSync(teacher, join(root, 'x\nquit'));
  writeFileSync(heard, '');
  expect((await judge(data)).failed).toEqual([]);

  const { engine: stated } = (await statementOf(data)).sources[0];
  const teachers = [await readManifest((copyFileSync(join(root, 'x\nquit'), teacher), teacher))];
  const asking = (options: object) =>
    forge(data, {
      source: { engine: { ...stated, options: { ...stated!.options, ...options } } },
      claims: { teachers },
      signing,
    });
  expect((await judge(await asking({ Hash: 33554432 }))).untested).toEqual([expect.stringContaining('more memory')]);
  expect((await judge(await asking({ 'Log File': 'victim' }))).untested).toEqual([expect.stringContaining('any file')]);
  expect((await judge(await asking({ Contempt: 0 }))).failed).toEqual([
    expect.stringContaining('has no option Contempt'),
  ]);
  expect(readFileSync(heard, 'utf8')).not.toMatch(/33554432|victim|x\nquit/);

  const linked = scratch();
  symlinkSync(teacher, join(linked, 'teacher.bin'));
  symlinkSync(root, join(linked, 'folder'));
  const { untested } = await a.judge(await asking({}), [linked], { policy: 'own-data:Toy', engine: [engine] });
  expect(untested).toEqual([expect.stringContaining('its teacher net')]);
});

test('the policy judges the engine that replayed the games, not the digest that the statement gives', async () => {
  const engine = toyEngine({ name: 'Foreign 9' });
  const data = (await generate({ ...playing, engine, options: {}, positions: 40, out: newFolder() })).out;
  const own = 'a'.repeat(64);
  const disguised = await forge(data, { source: { engine: { name: 'Foreign 9', sha256: own } }, signing: a.signing });
  const policy = { ...(await loadPolicy('own-data:Mine')), knownBinaries: [{ sha256: own, engine: 'Mine 1.0' }] };
  expect(await a.judge(disguised, [disguised], { policy, engine: [engine] })).toEqual(
    only('not verified', 'failed', /by the engine that replayed it, it comes from Foreign 9/),
  );
});

test('a described teacher and a book are found by digest, and read as the lineage says', async () => {
  const { signing } = a;
  const root = scratch();
  const description = { ...(await describeNet(training.arch)), name: 'mine', value: { scale: 300 } };
  const teacher = (await randomNet({ arch: description, out: join(root, 'teacher.bin'), signing })).out;
  const book = fileWith('book.pgn', '1. e4 e5 *\n\n1. d4 d5 *\n');
  const played = await generate({
    ...playing,
    net: teacher,
    book,
    maxOpeningScore: 0,
    positions: 100,
    out: join(root, 'played'),
    signing,
  });
  const near = await rescore({
    engine: 'builtin',
    threads: 1,
    static: true,
    neighbours: 2,
    data: played.out,
    out: join(root, 'near'),
    signing,
  });
  const arch = 'halfkp_32x2-32-32';
  const { net } = await train({ ...training, arch, data: [played.out, near.out], out: newFolder(), signing });
  const { out: permuted } = await permuteNet(net, join(scratch(), 'net.nnue'), { data: played.out, signing });
  mkdirSync(join(root, 'a/b/c/d/e'), { recursive: true });
  renameSync(teacher, join(root, 'a/b/c/d/e/one'));
  copyFileSync(book, join(root, 'a/two'));
  const lie = { generation: 'random', architecture: training.arch, parameters: {}, training: [] };
  await writeNetManifest(join(root, 'a/b/c/d/e/one'), lie);
  expect(await a.judge(permuted, [root])).toEqual(VERIFIED);
  const packed = await pack(permuted, { data: [root], out: newFolder() });
  expect(await a.judge(packed.net, [packed.out])).toEqual(VERIFIED);
});

test('a teacher without a manifest counts only by its whole digest, and is read with the architecture that it was given', async () => {
  const root = scratch();
  const teacher = join(root, 'teacher.bin');
  const arch = { ...(await describeNet(training.arch)), name: 'mine', value: { scale: 300 } };
  copyFileSync((await randomNet({ arch, out: join(scratch(), 'net.bin') })).out, teacher);
  const description = fileWith('mine.json', JSON.stringify(arch));
  const { out } = await generate({
    ...playing,
    net: teacher,
    arch: description,
    maxOpeningScore: 0,
    positions: 40,
    out: join(root, 'data'),
    signing: a.signing,
  });
  const digest = await sha256File(teacher);
  const knowing = async (name: string) => ({
    policy: { ...(await loadPolicy('own-data:ign-train')), knownNets: [name] },
  });
  expect(await a.judge(out, [root], await knowing(digest))).toEqual(VERIFIED);
  expect(await a.judge(out, [root], await knowing(digest.slice(0, 8)))).toEqual(
    only('unproved', 'untested', /whole digest/),
  );
  expect(existsSync(`${teacher}.sigstore.json`)).toBe(false);
});

test('games from genfens are verified, with the words that it was given', async () => {
  const engine = toyEngine({ genfens: true });
  const run = {
    ...playing,
    engine,
    options: {},
    positions: 60,
    genfens: 4,
    genfensArgs: 'plies=2',
    signing: a.signing,
  };
  const { out } = await generate({ ...run, out: newFolder() });
  expect(await a.judge(out, [out], { policy: 'claims', engine: [engine] })).toEqual(VERIFIED);
});

test('Reversi data is verified under the policy that names no engine', async () => {
  const { signing } = a;
  const root = scratch();
  const engine = { engine: 'builtin', threads: 1, signing };
  const played = await generate({ ...engine, game: 'reversi', depth: 1, positions: 300, out: join(root, 'played') });
  const solved = await rescore({ ...engine, solve: 6, data: played.out, out: join(root, 'solved') });
  expect(await a.judge(solved.out, [root], { policy: 'claims' })).toEqual(VERIFIED);
});
