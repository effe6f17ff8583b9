// A run that was stopped, in the game whose engine is quickest. The code is the same for chess.
import fs, { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { join } from 'node:path';
import { sha256, sha256File } from '@ign-train/base/internal';
import { generateSettings } from '@ign-train/chess/internal';
import { DataSet } from '@ign-train/core';
import { DataSetWriter } from '@ign-train/core/internal';
import { chess } from '@ign-train/engine';
import * as play from '@ign-train/play';
import { selfPlay, writeGames } from '@ign-train/play/internal';
import { generateKeyFiles, loadSigningKey, readManifest, stretchesOf, type Signing } from '@ign-train/provenance';
import { reversi } from '@ign-train/engine';
import { Searcher } from '@ign-train/reversi';
import { audit, generate, importData, rescore } from 'ign-train';
import { expectToSurviveFullDisk, scratch } from 'test-support';
import { beforeAll, expect, test, vi } from 'vitest';
import { randomPlayer } from '../../chess/test/random-player.js';
import { LocalPlayer } from '../../engine/src/reversi/player.js';
import { newFolder, recordsOf, statementOf } from '../../cli/test/toy-engine.js';

const disk = { linesLeft: Infinity };
const { appendFileSync } = fs;
vi.spyOn(fs, 'appendFileSync').mockImplementation((path, text) => {
  const isFull = disk.linesLeft-- <= 0;
  appendFileSync(path, isFull ? text.slice(0, 99) : text);
  if (isFull) throw Object.assign(new Error(), { code: 'ENOSPC' });
});
syncBuiltinESMExports();

/** Reversi with its search on this thread, which starts at once. */
const game: play.Game = {
  ...reversi,
  openEngine: async (choice) => ({
    ...(await reversi.openEngine(choice)),
    player: async () => new LocalPlayer(new Searcher()),
  }),
};
const usual = { engine: 'builtin', seed: 1, depth: 1, positions: 2500, threads: 1 };
const digestOf = (folder: string) => sha256File(join(folder, 'index.json'));
const journalOf = (folder: string) =>
  join(
    folder,
    readdirSync(folder).find((name) => name.endsWith('.jsonl') && name.startsWith('unfinished'))!,
  );

let mine: Signing, theirs: Signing, unbroken: string;
beforeAll(async () => {
  const newKey = async () => loadSigningKey((await generateKeyFiles(join(scratch(), 'key'))).privateKeyPath);
  [mine, theirs] = [
    { key: await newKey(), hardware: 'own' },
    { key: await newKey(), hardware: 'other' },
  ];
  unbroken = (await play.generate(game, { ...usual, out: newFolder() })).out;
});

async function stopped(signing: Signing, at = 1500, out = newFolder()) {
  const onProgress = ({ done }: { done: number }) => {
    if (done >= at) throw new Error('stop here');
  };
  await expect(play.generate(game, { ...usual, out, signing, onProgress })).rejects.toThrow('stop here');
  return out;
}

/** Finishes the run, and gives the positions that it started to play from. */
async function finish(out: string, signing: Signing) {
  const reports: number[] = [];
  await play.generate(game, { ...usual, out, signing, onProgress: ({ done }) => reports.push(done) });
  expect(await digestOf(out)).toBe(await digestOf(unbroken));
  return reports[0];
}

test("Reversi's rows are those of the first release, and audit and rescore", async () => {
  const { out } = await generate({ ...usual, game: 'reversi', out: newFolder() });
  expect(await digestOf(out)).toBe(await digestOf(unbroken));
  const set = await reversi.records.open(out);
  expect(set.index.shards.reduce((sum, { bytes }) => sum + bytes, 0) / 2500).toBeLessThan(8);
  const asArrow = DataSetWriter.create(newFolder(), set.index);
  asArrow.writesBareArrow = true;
  let shards = set.index.shards;
  for await (const block of set) {
    await asArrow.append(block);
    ({ shards } = await asArrow.commit({ games: 0 }));
  }
  expect(shards.map((shard) => shard.sha256.slice(0, 12))).toEqual(['f2455d218467', '4a4ee78c68b1', '32a6c5db1597']);
  expect(await audit({ data: out, engine: 'builtin', threads: 1 })).toMatchObject({ passed: true, positions: 2500 });
  const deeper = await rescore({ data: out, engine: 'builtin', depth: 2, solve: 6, out: newFolder(), threads: 1 });
  expect((await statementOf(deeper.out)).sources).toMatchObject([
    { supplies: 'scores', depth: 2, settings: { solve: 6 } },
  ]);
  expect(await play.audit(game, { data: deeper.out, engine: 'builtin', threads: 1 })).toMatchObject({ passed: true });
});

test("each stretch keeps its signer and hardware, and another's journal is played again", async () => {
  expect(await finish(await stopped(mine), mine)).toBeGreaterThanOrEqual(1500);
  const out = await stopped(theirs);
  const held = (await DataSet.open(out)).index.positions;
  expect(await finish(out, mine)).toBe(held);
  expect(stretchesOf(await readManifest(out))).toMatchObject([
    { signer: theirs.key!.id, hardware: 'other', to: held },
    { signer: mine.key!.id, hardware: 'own', from: held },
  ]);
});

test.each([true, false])('a journal that was edited does not count, with a key: %s', async (hasKey) => {
  const signing = hasKey ? mine : {};
  const out = await stopped(signing);
  const text = readFileSync(journalOf(out), 'utf8');
  writeFileSync(
    journalOf(out),
    text.replace('"scores":[', '"scores":[33,').replace(/,[-\d.]+\],"result"/, '],"result"'),
  );
  expect(await finish(out, signing)).toBeLessThan(1500);
});

test('each new data set gets a seed of its own, and keeps it', async () => {
  const unseeded = (out: string, onProgress?: (progress: { done: number }) => void) =>
    play.generate(game, { ...usual, seed: undefined, positions: 1300, out, onProgress });
  const seeds = [];
  for (const at of [300, 1100]) {
    const out = newFolder();
    await expect(unseeded(out, ({ done }) => expect(done).toBeLessThan(at))).rejects.toThrow();
    const reports: number[] = [];
    const { seed } = await unseeded(out, ({ done }) => reports.push(done));
    expect([reports[0] >= at, (await unseeded(out)).seed]).toEqual([true, seed]);
    seeds.push(seed);
  }
  expect(seeds[0]).not.toBe(seeds[1]);
});

test('a rescoring that was stopped loses nothing, and ends with the same shards', async () => {
  const run = { data: unbroken, engine: 'builtin', depth: 1, threads: 1 };
  const whole = await play.rescore(game, { ...run, out: newFolder() });
  const out = newFolder();
  const stop = new AbortController();
  const onProgress = ({ done }: { done: number }) => done > 1500 && stop.abort();
  await expect(play.rescore(game, { ...run, out, signal: stop.signal, onProgress })).rejects.toThrow('aborted');
  expect((await play.rescore(game, { ...run, out })).resumedFrom).toBeGreaterThan(1500);
  expect([await digestOf(out), readdirSync(out)]).toEqual([await digestOf(whole.out), readdirSync(whole.out)]);
});

test('a search to a depth keeps the exact values of its parent', async () => {
  const { out: data } = await play.generate(game, { ...usual, positions: 300, solve: 6, out: newFolder() });
  const { out, keptExact } = await play.rescore(game, {
    data,
    engine: 'builtin',
    depth: 2,
    threads: 1,
    out: newFolder(),
  });
  const exactOf = async (folder: string) => {
    const { exact, score } = (await (await reversi.records.open(folder)).readBlock(0)).columns;
    return [...score].flatMap((value, row) => (exact[row] ? [[row, value]] : []));
  };
  expect(await exactOf(out)).toEqual(await exactOf(data));
  // A search of two plies solves the last four empties again, which leaves two positions of each whole game.
  expect(keptExact).toBe(10);
  expect(await play.audit(game, { data: out, parent: data, engine: 'builtin', threads: 1 })).toMatchObject({
    passed: true,
  });
});

test('two runs of one seed are not joined', async () => {
  const { out } = await play.generate(game, { ...usual, positions: 200, out: newFolder() });
  await expect(importData([unbroken, out], newFolder())).rejects.toMatchObject({ code: 'SAME_GAMES' });
});

test('a repeat table that the machine cannot hold is refused', async () => {
  const run = { ...usual, out: newFolder(), repeatTable: 1 << 20 };
  await expect(play.generate(chess, run)).rejects.toThrow(/--repeat-table 1048576: this machine has \d+ MB/);
});

test('a swapped shard is never signed as measured', async () => {
  const out = await stopped(mine);
  const [shard, index] = ['shard-00000.games', 'index.json'].map((name) => join(out, name));
  const bytes = readFileSync(shard);
  const swapped = Buffer.from(bytes).fill(1, 3000, 3004);
  const resume = () => play.generate(game, { ...usual, out, signing: mine });
  writeFileSync(shard, swapped);
  await expect(resume()).rejects.toMatchObject({ code: 'SHARD_CHANGED' });
  writeFileSync(index, readFileSync(index, 'utf8').replace(sha256(bytes), sha256(swapped)));
  await expect(resume()).rejects.toMatchObject({ code: 'WRONG_SUBJECT' });

  // Passed off as a commit that a kill cut short, it is taken back, or else it is on nobody's word.
  const [copy, signed] = [newFolder(), readFileSync(index)];
  cpSync(out, copy, { recursive: true });
  writeFileSync(join(copy, '.index-before'), signed);
  await expect(play.generate(game, { ...usual, out: copy, signing: mine })).rejects.toMatchObject({
    code: 'WRONG_SUBJECT',
  });
  writeFileSync(join(out, '.committing'), '');
  await resume();
  expect((await statementOf(out)).resumed).toEqual({ name: 'unsigned start', sha256: sha256(signed) });
});

test('a kill between the index and its manifest loses only that commit', async () => {
  const out = await stopped(mine);
  const [index, manifest] = ['index.json', 'manifest.sigstore.json'].map((name) => readFileSync(join(out, name)));
  await stopped(mine, 2300, out);
  writeFileSync(join(out, '.index-before'), index);
  writeFileSync(join(out, 'manifest.sigstore.json'), manifest);
  expect(await finish(out, mine)).toBe(JSON.parse(index.toString()).positions);
  expect((await statementOf(out)).resumed).toBeUndefined();
});

test('a full disk gives one line at any write, and the same call resumes', async () => {
  await expectToSurviveFullDisk(async (out) => {
    await play.generate(game, { ...usual, positions: 1200, out, signing: mine });
    return digestOf(out);
  });
  const out = newFolder();
  disk.linesLeft = 25;
  const failure = { code: 'DISK_FULL', message: expect.stringMatching(/^.*unfinished.*: the disk is full.*$/) };
  await expect(play.generate(game, { ...usual, out, signing: mine })).rejects.toMatchObject(failure);
  disk.linesLeft = Infinity;
  expect(await finish(out, mine)).toBeGreaterThan(1400);
});

test('a resume reads no shard that the saved repeat table covers, and gives the same bytes', async () => {
  const settings = generateSettings({ depth: 1, randomPlies: 1, minPly: 0, quietOnly: false, repeatTable: 1 }, false);
  const records: play.GameRecord[] = [];
  for await (const record of selfPlay(chess, { player: randomPlayer, settings, threads: 1, first: 0, end: 160 }))
    records.push(record);
  const labeller = {
    identity: {},
    teachers: [],
    trial: async () => ({ deterministic: true, limit: 'declared' as const }),
  };
  async function write(out: string, stops = false) {
    async function* games(first: number) {
      for (let game = first; !(stops && readdirSync(out).some((name) => name.endsWith('.repeats'))); game++) {
        // Every fourth game is one of the first again, which only a table that was kept knows.
        yield { record: { ...records[game % 4 === 3 ? game % 3 : game], game } };
      }
      throw new Error('stop here');
    }
    return writeGames(chess, { out, positions: 24_000, settings, labeller, games });
  }
  const [whole, out] = [newFolder(), newFolder()];
  expect((await write(whole)).skipped.repeated).toBeGreaterThan(1000);
  await expect(write(out, true)).rejects.toThrow('stop here');
  expect(await recordsOf(whole)).toContainEqual(records[2]);
  const damaged = newFolder();
  cpSync(out, damaged, { recursive: true });
  const saved = join(
    damaged,
    readdirSync(damaged).find((name) => name.endsWith('.repeats'))!,
  );
  const bytes = readFileSync(saved);
  // A bit of each key, so that every repeat would pass.
  writeFileSync(
    saved,
    bytes.map((byte, at) => byte ^ Number(at > 20_000 && at % 8 === 0)),
  );
  await write(damaged);
  expect(await digestOf(damaged)).toBe(await digestOf(whole));

  const reads = vi.spyOn(DataSet.prototype, 'readBlock');
  expect((await write(out)).resumedFrom).toBeGreaterThan(1 << 14);
  expect(reads).not.toHaveBeenCalled();
  expect([await digestOf(out), readdirSync(out)]).toEqual([await digestOf(whole), readdirSync(whole)]);
});
