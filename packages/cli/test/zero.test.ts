import { copyFileSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeNetManifest } from '@ign-train/provenance';
import { cli, cliJson, repository, scratch, startCli } from 'test-support';
import { beforeAll, expect, test } from 'vitest';
import { recordsOf } from './toy-engine.js';

const cwd = scratch();
const run = (line: string) => cliJson(line.split(' '), { cwd });
const fails = async (line: string) => {
  const { status, stderr } = await cli(line.split(' '), { cwd });
  expect(status).toBe(2);
  return stderr;
};
const SIGNED = '--key author.key --hardware own';
const selfPlay = `generate --engine builtin --net random.onnx --nodes 12 --positions 1500 --seed 1 ${SIGNED}`;

beforeAll(async () => {
  copyFileSync(join(repository, 'examples/data/validation.binpack'), join(cwd, 'games.binpack'));
  await run('keygen --out author');
  await run(`data import games.binpack --source Igel_2.6.0 --depth 5 --eval hce --out igel ${SIGNED}`);
  await run(`net random --arch zero-16 --out random.onnx ${SIGNED}`);
  await run(`${selfPlay} --threads 2 --option Games=3 --out self`);
});

test('self-play keeps visit counts, does not depend on its batches, and can be audited', async () => {
  await run(`${selfPlay} --threads 1 --option games=1 --out alone`);
  const read = (folder: string, name: string) => readFileSync(join(cwd, folder, name));
  expect(read('self', 'shard-00000.games').equals(read('alone', 'shard-00000.games'))).toBe(true);
  const [game] = await recordsOf(join(cwd, 'self'));
  const counts = game.visits![0].split(' ').map((entry: string) => Number(entry.split(':')[1]));
  expect(counts.reduce((sum: number, count: number) => sum + count)).toBe(11);
  expect(await run('audit self --engine builtin --net random.onnx --games 3')).toMatchObject({ passed: true });
  expect(await run('data inspect self')).toMatchObject({ positions: 1500 });
});

test("the lineage tells a net that learnt from nothing from one that learnt from an engine's games", async () => {
  const verdict = async (data: string, out: string, more = '') => {
    const { net } = await run(`train --arch zero-16 --data ${data} --positions 2k --out ${out} ${SIGNED}${more}`);
    const { status } = await cli(['check', net, '--policy', 'own-data:ign-zero', '--trust', 'author.pub'], { cwd });
    return { net, status };
  };
  const taught = await verdict('igel', 'taught');
  expect(taught.status).toBe(1);
  expect((await verdict('self', 'tabula')).status).toBe(0);
  expect((await verdict('self', 'heir', ` --from ${taught.net}`)).status).toBe(1);
});

test('a random net is made again from its manifest, and other weights under that claim are not', async () => {
  expect(await run('reproduce random.onnx')).toMatchObject({ reproduced: true });
  await run('net random --arch zero-16 --seed 2 --out false.onnx');
  const claims = { architecture: 'zero-16', parameters: { random: true, seed: 1 }, positionsSeen: 0, training: [] };
  await writeNetManifest(join(cwd, 'false.onnx'), claims);
  expect((await cli(['reproduce', 'false.onnx'], { cwd })).stdout).toContain('DIFFERENT');
});

test('training learns moves from games, says its backend, and is reproduced on it', async () => {
  const trained = await run('train --arch zero-16 --data games.binpack --positions 60k --batch 128 --out learnt');
  expect(trained.backend).toMatch(/^tfjs-(wasm|node)$/);
  // A random legal move is right about once in sixteen.
  expect(trained.quantisation.policyAccuracy).toBeGreaterThan(0.14);
  writeFileSync(
    join(cwd, 'positions.txt'),
    '4k3/pppp4/8/8/8/8/PPPP4/3QK2R w - -\n4k3/pppp4/8/8/8/8/PPPP4/3QK2R b - -\n',
  );
  const [ahead, behind] = await run(`net eval ${trained.net} --positions positions.txt`);
  expect([ahead.raw > 100, behind.raw < -100]).toEqual([true, true]);
  const short = await run('train --arch zero-16 --data igel --positions 3k --batch 128 --out short');
  expect(await run(`reproduce ${short.net} --data igel`)).toMatchObject({ reproduced: true });
});

test('zero-wdl learns, shows its chances, priors and visits, and plays itself', async () => {
  const { net, quantisation } = await run('train --arch zero-wdl-16 --data igel --positions 12k --batch 128 --out wdl');
  expect(quantisation.policyAccuracy).toBeGreaterThan(0.2);
  const castling = ['KQkq', '-'].map((rights) => `r3k2r/pppp4/8/8/8/8/PPPP4/R2QK2R w ${rights} -`);
  writeFileSync(join(cwd, 'rights.txt'), castling.join('\n'));
  const [may, mayNot] = await run(`net eval ${net} --positions rights.txt --nodes 60`);
  const sum = (key: string) => may.moves.reduce((all: number, move: Record<string, number>) => all + move[key], 0);
  expect([sum('prior'), sum('visits'), may.moves[0].move]).toEqual([expect.closeTo(1), 59, may.search.line[0]]);
  expect(may.moves.length - mayNot.moves.length).toBe(1);
  expect(may.wdl.win + may.wdl.draw + may.wdl.loss).toBeCloseTo(1);
  expect(may.wdl.win).toBeGreaterThan(2 * may.wdl.loss);
  expect(may.wdl).not.toEqual(mayNot.wdl);
  const games = `generate --engine builtin --net ${net} --nodes 4 --positions 100 --option Games=2 --threads 1 --out wdl-self`;
  expect(await run(games)).toMatchObject({ positions: 100 });
});

test('training stops when the held-out loss turns, and keeps the best weights', async () => {
  const trained = await run('train --arch zero-64 --data self --positions 400k --batch 64 --out overfit');
  const lines = readFileSync(join(cwd, 'overfit/metrics.jsonl'), 'utf8').trim().split('\n');
  const losses = lines.map((line) => JSON.parse(line).validationLoss);
  expect([trained.stoppedEarly, trained.positions < 200_000]).toEqual([true, true]);
  expect(trained.validationLoss).toBe(Math.min(...losses));
  expect(losses.at(-1)).toBeGreaterThan(trained.validationLoss);
  expect((await run(`export ${trained.checkpoint} --out again.onnx`)).sha256).toBe(trained.sha256);
});

test('the engine speaks UCI with a zero net, stops when told, and changes nets', async () => {
  const engine = startCli(['engine', '--net', 'random.onnx'], { cwd });
  let output = '';
  engine.stdout.on('data', (text) => (output += text));
  const say = async (lines: string, answer: RegExp) => {
    output = '';
    engine.stdin.write(`${lines}\n`);
    await expect.poll(() => output, { timeout: 60_000 }).toMatch(answer);
  };
  await say('uci', /id name ign-zero [^]*uciok/);
  await say('setoption name Leaves value 4\nposition startpos moves e2e4\ngo nodes 90', /nodes 90 .*\nbestmove \w[78]/);
  await say(
    'setoption name MultiPV value 3\ngo nodes 50',
    /string visits \w{4}:\d+ .*\n.* multipv 1 .* visits \d+ pv (\w{4}).*\n.* multipv 2 .*\n.* multipv 3 .*\nbestmove \1/,
  );
  await say('go depth 1 searchmoves h7h5', /bestmove h7h5/);
  await say('go infinite', /info depth/);
  await say('stop', /bestmove \w{4}/);
  await say('go wtime 300 btime 300', /bestmove \w[78]/);
  await say('setoption name EvalFile value <empty>\nuci', /id name ign-train /);
  await say('go depth 1', /MultiPV has no effect without a zero net[^]*bestmove/);
  await say('setoption name EvalFile value random.onnx\ngo infinite', /zero-16 net[^]*info depth/);
  engine.stdin.write('quit\n');
  expect(await new Promise((resolve) => engine.on('close', resolve))).toBe(0);
});

test('a match rates a zero net against the alpha-beta engine', async () => {
  const { wins, losses } = await run(
    'match --engine builtin --net random.onnx --opponent builtin --nodes 200 --games 4',
  );
  expect([wins, losses]).toEqual([0, 4]);
});

test('any net becomes an ONNX model with a manifest, which the engine knows is not for it', async () => {
  const { checkpoint } = await run(`train --arch chess768_32x2-1 --data igel --positions 20k --out small ${SIGNED}`);
  const { manifest } = await run(`export ${checkpoint} --out small.onnx ${SIGNED}`);
  expect(existsSync(join(cwd, manifest))).toBe(true);
  expect(await run('net info small.onnx')).toMatchObject({ arch: 'chess768_32x2-1', format: 'onnx' });
  expect(
    (await cli('check small.onnx --policy own-data:Igel_2.6.0 --trust author.pub'.split(' '), { cwd })).stdout,
  ).toMatch(/^accepted: /m);
  expect(await fails('engine --net small.onnx')).toMatch(
    /small.onnx: this is a chess768_32x2-1 net exported for other/,
  );
});

test('a damaged model or a wrong option is refused in a line', async () => {
  writeFileSync(join(cwd, 'cut.onnx'), readFileSync(join(cwd, 'random.onnx')).subarray(0, 5000));
  for (const line of ['engine --net cut.onnx', 'play --net cut.onnx', 'net info cut.onnx'])
    expect(await fails(line)).toMatch(/^error: .*cut.onnx: not a whole ONNX model .*\[BAD_NET\]\n$/);
  expect(await fails(`${selfPlay} --option Noise=200 --out no`)).toMatch(/Noise must be/);
});

test('the zero net, checkpoint and data set of version 1 still open', async () => {
  const stored = (name: string) => join(import.meta.dirname, 'fixtures/zero-v1', name);
  writeFileSync(join(cwd, 'one.txt'), '4k3/pppp4/8/8/8/8/PPPP4/3QK2R w - -\n');
  const valueOf = async (name: string) =>
    (await cliJson(['net', 'eval', stored(name), '--positions', 'one.txt'], { cwd }))[0].raw;
  expect([await valueOf('net.onnx'), await valueOf('checkpoint.ckpt')]).toEqual([9, 9]);
  const train = ['train', '--arch', 'zero-8', '--data', stored('games'), '--from', stored('net.onnx')];
  expect(await cliJson([...train, '--positions', '512', '--out', 'stored'], { cwd })).toMatchObject({ positions: 512 });
});
