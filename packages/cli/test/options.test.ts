// Walks every schema: a flag, a recipe's key and a library call must mean the same.
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { leavesOf, nest, settle, valueAt } from '@ign-train/base/internal';
import { reversi } from '@ign-train/engine';
import * as play from '@ign-train/play';
import { generateKeyFiles, loadSigningKey, readManifest } from '@ign-train/provenance';
import { generate, importData, inspectData, openDataSet, randomNet, train } from 'ign-train';
import { scratch, systemProgram } from 'test-support';
import { beforeAll, describe, expect, test, vi } from 'vitest';
import { commands, createProgram } from '../src/program.js';
import { readRecipe } from '../src/recipe/read.js';
import { callOptions, trainArguments } from '../src/recipe/steps.js';

const home = scratch();
const fixture = (name) => join(import.meta.dirname, 'fixtures', name);
const specOf = (name) => commands.find((spec) => spec.name === name);
let key;

beforeAll(async () => {
  vi.stubEnv('IGN_TRAIN_KEY', '');
  vi.spyOn(process.stderr, 'write').mockReturnValue(true);
  key = await generateKeyFiles(join(home, 'author'));
});

/** A value that is not the default: as `typed` after a flag, as `written` in a recipe, and as the library's `value`. */
function sampleOf({ option, flag, key: name }) {
  const { type, items, path, load, parse, placeholder, minimum = 0, maximum = Infinity } = option;
  const plain = (value) => ({ typed: [String(value)], value });
  if (/^(opponent-)?option$/.test(flag)) return { typed: ['Hash=64'], value: { Hash: '64' } };
  if (/^tensor-/.test(flag)) return { typed: ['l1w=2'], value: { l1w: 2 } };
  if (flag === 'sprt') return { typed: ['0,5'], value: { elo0: 0, elo1: 5 } };
  if (flag === 'weight') return { typed: ['ply < 9: 2'], value: [{ where: 'ply < 9', weight: 2 }] };
  if (load) return { typed: [key.privateKeyPath], value: expect.objectContaining({ id: key.id }) };
  if (option.enum) return plain(option.enum.at(-1));
  if (parse && type !== 'string') return { typed: ['2'], value: parse('2') };
  if (type === 'boolean') return placeholder === '' ? { typed: [], value: true } : plain(false);
  if (type === 'integer' && maximum >= 2000) return { typed: ['2k'], written: '2k', value: 2000 };
  if (type === 'integer') return plain(minimum + 2);
  if (type === 'number') return plain(Math.min(maximum, minimum + 0.5));
  if (items?.type === 'number') {
    const value = Array.from({ length: option.minItems ?? 8 }, (_, i) => i + 1);
    return { typed: [String(value)], value };
  }
  const [written, value] = path ? [`in/${name}`, join(home, 'in', name)] : [`a-${name}`, `a-${name}`];
  return { typed: [value], written, value: type === 'array' ? [value] : value };
}

/** What the command hands to the library. */
async function fromFlags(spec, words) {
  const call = vi.fn();
  await createProgram([{ name: spec.name, summary: '', examples: [], options: spec.options, call }]).parseAsync(
    [...spec.name.split(' '), ...words],
    { from: 'user' },
  );
  return call.mock.calls[0][0];
}

const withRequired = (spec, leaf) =>
  leavesOf(spec.options).filter(({ option, place }) => option.required || String(place) === String(leaf?.place));

function callOf(spec, leaf, value = sampleOf(leaf).value) {
  const given = withRequired(spec).map(({ place }) => String(place));
  return nest(spec.options, (other) =>
    String(other.place) === String(leaf.place)
      ? value
      : given.includes(String(other.place))
        ? sampleOf(other).value
        : undefined,
  );
}

// These call the provenance package, which has checks of its own.
const PLAIN_CALLS = ['keygen', 'sign', 'lineage', 'declare', 'check', 'attest'];

describe.each(commands.map((spec) => [spec.name, spec]))('%s', (name, spec) => {
  const flagged = leavesOf(spec.options).filter(({ flag }) => flag);

  test('each flag gives what the library call does', async () => {
    for (const leaf of flagged) {
      const given = withRequired(spec, leaf).sort((a, b) => Number(!a.option.argument) - Number(!b.option.argument));
      const words = given.flatMap((one) => [...(one.option.argument ? [] : [`--${one.flag}`]), ...sampleOf(one).typed]);
      const options = await fromFlags(spec, words);
      expect({ [leaf.flag]: valueAt(options, leaf.place) }).toEqual({ [leaf.flag]: sampleOf(leaf).value });
      // A default may be random.
      const called = await settle(spec.options, { seed: options.seed, ...callOf(spec, leaf) });
      for (const { place } of flagged) expect(valueAt(options, place), String(place)).toEqual(valueAt(called, place));
    }
  });

  if (spec.interactive || PLAIN_CALLS.includes(name)) return;
  test('its function checks each option itself', async () => {
    for (const leaf of flagged.filter(
      ({ option, key }) => option.code !== false && option.type !== 'object' && key !== 'dryRun',
    )) {
      if (leaf.option.type === 'array' && !leaf.option.items) continue;
      if (leaf.option.argument && leaf.option.default) continue;
      const wrong = callOf(spec, leaf, { wrong: true });
      await expect(spec.call(wrong, {}), leaf.flag).rejects.toThrow(`"${leaf.place.join('.')}" must be`);
    }
  });
});

describe('a recipe takes every option of', () => {
  const SET_BY_THE_RUN = /^(out|force|key|hardware|threads|game)$/;
  const base = { version: 2, data: { games: { folder: 'games' } }, train: { arch: 'zero' } };
  const rounds = { rounds: 1, engine: 'builtin', generate: { positions: 1 } };

  test.each([
    ['data import', (games) => ({ data: { games } }), ({ data }) => data.games, /^$/],
    ['generate', (games) => ({ data: { games } }), ({ data }) => data.games, /^$/],
    ['train', (train) => ({ train }), ({ train }) => train, /^(data|validation)$/],
    ['check', (check) => ({ check }), ({ check }) => check, /^net$/],
    [
      'match',
      (match) => ({ generations: { ...rounds, match } }),
      ({ generations }) => generations.match,
      /^(first|second|pgn|ggf|timeout)/,
    ],
  ])('%s', async (name, put, take, setElsewhere) => {
    const { options } = specOf(name);
    const leaves = leavesOf(options).filter(
      ({ flag, key, place }) => flag && !SET_BY_THE_RUN.test(key) && !setElsewhere.test(place[0]),
    );
    const samples = leaves.map(sampleOf);
    const keys = Object.fromEntries(leaves.map(({ key }, at) => [key, samples[at].written ?? samples[at].value]));
    const path = join(home, 'recipe.json');
    writeFileSync(path, JSON.stringify({ ...base, ...put(keys) }));

    const step = take(await readRecipe(path));
    const called = name === 'train' ? trainArguments(step, {}) : callOptions(options, step, {});
    expect(leaves.length).toBeGreaterThan(4);
    expect(leaves.map(({ key, place }) => [key, valueAt(called, place)])).toEqual(
      leaves.map(({ key }, at) => [key, samples[at].value]),
    );
  });
});

test('every flag of the first release is still there', () => {
  for (const [name, flags] of Object.entries(JSON.parse(readFileSync(fixture('flags.v1.json'), 'utf8')))) {
    const now = leavesOf(specOf(name).options).flatMap(({ flag, option }) => (option.argument ? [] : `--${flag}`));
    expect(now, name).toEqual(expect.arrayContaining(flags.match(/\S+/g) ?? []));
  }
});

test.each([
  'net --data a b',
  'net --data a --data b',
  '--data a --data b net',
  '--data a b net',
  '--data a net --data b',
  '--data a b net --threads 2',
])('reproduce %s names one net and two folders', async (line) => {
  expect(await fromFlags(specOf('reproduce'), line.split(' '))).toMatchObject({ net: 'net', data: ['a', 'b'] });
});

test('a flag of check takes one word, and leaves the nets alone', async () => {
  const options = await fromFlags(specOf('check'), 'a --trust one.pub b --trust two.pub c'.split(' '));
  expect(options).toMatchObject({ net: ['a', 'b', 'c'], trust: ['one.pub', 'two.pub'] });
});

test("the opponent has the engine's options only if it is the same engine", async () => {
  const second = async (more) =>
    (await fromFlags(specOf('match'), `--engine a --option Hash=1 --timeout 3 ${more}`.split(' '))).second;
  expect(await second('--opponent-option Skill=2')).toEqual({
    engine: 'a',
    options: { Hash: '1', Skill: '2' },
    timeout: 3,
  });
  expect(await second('--opponent b')).toEqual({ engine: 'b', timeout: 3 });
});

test('the library generates the game that it is asked for', async () => {
  const out = join(home, 'reversi');
  await generate({ game: 'reversi', engine: 'builtin', depth: 1, positions: 40, threads: 1, out });
  expect((await openDataSet(out)).index.game).toBe('reversi');
});

test('an unknown key is an error', async () => {
  await expect(train({ arch: 'zero', out: home, batch: 256 })).rejects.toThrow(
    'there is no option "batch" (did you mean "parameters.batch"?)',
  );
  await expect(generate({ engine: 'builtin', dept: 1, positions: 9, out: home })).rejects.toThrow('"depth"');
  await expect(play.generate(reversi, { engine: 'builtin', minPly: 1, positions: 9, out: home })).rejects.toThrow(
    'there is no option "minPly"',
  );
});

test('a key signs whether it is given in "signing" or beside the other options', async () => {
  const signing = { key: await loadSigningKey(key.privateKeyPath), hardware: 'own' };
  for (const [name, given] of Object.entries({ nested: { signing }, beside: signing })) {
    const { folder } = await importData([fixture('data/game.pgn')], join(home, name), given);
    const { out } = await randomNet({ arch: 'chess768_32x2-1', out: join(home, `${name}.bin`), ...given });
    for (const made of [folder, out]) expect((await readManifest(made)).head.predicate.signer).toBe(key.id);
  }
});

test("an engine's file name does not decide the game", async (context) => {
  const engine = join(home, 'rhino');
  copyFileSync(systemProgram(context, 'stockfish'), engine);
  const out = join(home, 'by rhino');
  await generate({ engine, depth: 1, positions: 20, threads: 1, scoreUnit: 100, out });
  expect((await openDataSet(out)).index.game).toBe('chess');
});

test('an option that has no effect is warned of, once', async () => {
  const [onWarning, data] = [vi.fn(), fixture('data/arrow')];
  const stray = { arch: 'nonesuch', data, out: home, scoreUnit: 208, parameters: { drops: 3 }, onWarning };
  await expect(train(stray)).rejects.toThrow('nonesuch');
  await inspectData(data, { skipBad: true, onWarning: (text) => /no effect/.test(text) && onWarning(text) });
  expect(onWarning.mock.calls.flat()).toEqual([
    expect.stringMatching(/^"scoreUnit" has no effect on a data set/),
    '"parameters.drops" has no effect without the step schedule',
    '"skipBad" has no effect on a data set',
  ]);

  process.stderr.write.mockClear();
  const typed = await fromFlags(specOf('train'), ['--arch', 'zero', '--data', data, '--out', 'x', '--score-unit', '9']);
  await settle(specOf('train').options, typed);
  expect(process.stderr.write.mock.calls.flat()).toEqual([
    expect.stringMatching(/^warning: --score-unit has no effect/),
  ]);
});

test('a key that signs nothing is warned of when it was typed, but not when it comes from the environment', async () => {
  const words = [fixture('checkpoint.v1.ckpt'), '--out', 'net.bin'];
  process.stderr.write.mockClear();
  vi.stubEnv('IGN_TRAIN_KEY', key.privateKeyPath);
  const { signing } = await fromFlags(specOf('export'), words).finally(() => vi.stubEnv('IGN_TRAIN_KEY', ''));
  expect([signing.key.id, process.stderr.write.mock.calls]).toEqual([key.id, []]);
  await fromFlags(specOf('export'), [...words, '--key', key.privateKeyPath]);
  expect(process.stderr.write).toHaveBeenCalledExactlyOnceWith(expect.stringContaining('--key has no effect'));
});

test('patterns are expanded for a flag, a recipe and a call, in a folder with brackets in its name', async () => {
  const folder = join(home, 'games (old)');
  const files = ['a.pgn', 'b.pgn'].map((name) => join(folder, name));
  mkdirSync(folder);
  for (const file of files) writeFileSync(file, readFileSync(fixture('data/game.pgn')));
  const pattern = join(folder, '*.pgn');
  expect((await fromFlags(specOf('train'), ['--arch', 'zero', '--out', 'x', '--data', pattern])).data).toEqual(files);
  expect((await importData([pattern], join(home, 'both'))).games).toBe(2);
  writeFileSync(join(folder, 'recipe.yaml'), 'version: 2\ndata: { old: { import: "*.pgn" } }\ntrain: { arch: zero }');
  expect((await readRecipe(join(folder, 'recipe.yaml'))).data.old.import).toEqual(files);
});
