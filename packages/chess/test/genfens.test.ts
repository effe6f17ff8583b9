import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { posixOnly, scratch } from 'test-support';
import { beforeEach, expect, test } from 'vitest';
import { genfens } from '../src/uci/genfens.js';

beforeEach((context) => posixOnly(context));

/** As most engines do, it looks only at its first argument. An opening's move number shows its seed and its place. */
function engineThat(before = '') {
  const [path, log] = ['engine', 'log'].map((name) => join(scratch(), name));
  const script = `#!/bin/sh
    echo "$1" >> "${log}"; set -- $1; [ "$1" = genfens ] || exit 0; ${before}
    for n in $(seq "$2"); do echo "info string genfens 4k3/8/8/8/8/8/4P3/4K3 w - - $n $(($4 % 9000 + 1))"; done`;
  writeFileSync(path, script, { mode: 0o755 });
  const commands = () => readFileSync(log, 'utf8').trim().split('\n');
  return { engine: { path, loadNet: ['setoption name EvalFile value net'] }, commands };
}

test('openings are made a chunk at a time, from seeds that fit an int, and no game repeats another', async () => {
  const { engine, commands } = engineThat();
  const openings = await genfens(engine, { count: 200_000, seed: 2 ** 40 }, {});
  expect(commands()).toEqual([openings.genfens!.command]);
  const fenOf = async (game: number, attempt = 0) => (await openings.forGame!(game, attempt)).line(0).fen;
  const fens = [await fenOf(0), await fenOf(31), await fenOf(32), await fenOf(150_000), await fenOf(0, 1)];
  expect([new Set(fens).size, await fenOf(32)]).toEqual([5, fens[2]]);
  expect(commands().map((command) => command.split(' ')[1])).toEqual(['32', '32', '32', '1']);
  expect(commands().filter((command) => Number(command.split(' ')[3]) >= 2 ** 31)).toEqual([]);
  await openings.close!();
});

test('the other threads make the next chunks', async () => {
  const { engine } = engineThat();
  const [alone, ahead] = await Promise.all(
    [1, 3].map((threads) => genfens(engine, { count: 99, seed: 1, threads }, {})),
  );
  await ahead.forGame!(0, 0);
  expect((await ahead.forGame!(70, 0)).line(0)).toEqual((await alone.forGame!(70, 0)).line(0));
  await Promise.all([alone.close!(), ahead.close!()]);
});

test('a statement without a chunk is replayed with its one command and its 64-bit seed', async () => {
  const { engine, commands } = engineThat();
  const openings = await genfens({ ...engine, loadNet: [] }, { count: 40, seed: 3, isAllAtOnce: true }, {});
  expect([commands(), openings.size, openings.forGame]).toEqual([
    ['genfens 40 seed 12884901888 book None'],
    40,
    undefined,
  ]);
});

test('an engine that dies is quoted, with its signal', async () => {
  const { engine } = engineThat('echo "what(): stoi" >&2; kill -ABRT $$;');
  await expect(genfens(engine, { count: 5, seed: 1 }, {})).rejects.toThrow(/gave 0 of 5.*SIGABRT[^]*what\(\): stoi/);
});
