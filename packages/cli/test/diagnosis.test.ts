import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { listMoves, makeFen, parseFen, START_FEN } from '@ign-train/chess';
import { Random, readCheckpoint, readTrainingRecord, type Diagnosis } from '@ign-train/core/internal';
import { loadNnueNet } from '@ign-train/nnue';
import { nnueFamily } from '@ign-train/nnue/internal';
import { importData, rescore, sampleData, train } from 'ign-train';
import { scratch } from 'test-support';
import { beforeAll, expect, test } from 'vitest';

const WORTH = { p: 100, n: 300, b: 300, r: 500, q: 900 };
const home = scratch();
const data = join(home, 'data');
const parameters = { positions: 40_000, learningRate: 0.01 };
let healthy;

/** Random games, labelled by their material. */
function writeGames(path: string): void {
  const [random, lines] = [new Random(1), [] as string[]];
  for (let game = 0; game < 40; game++) {
    const board = parseFen(START_FEN);
    for (let ply = 0, moves; ply < 120 && (moves = listMoves(board)).length; ply++) {
      board.make(moves[random.below(moves.length)]);
      const worth = (letter: string) => (WORTH[letter.toLowerCase()] ?? 0) * (letter < 'a' ? 1 : -1);
      const material = [...makeFen(board).split(' ')[0]].reduce((sum, letter) => sum + worth(letter), 0);
      lines.push(`${makeFen(board)} | ${material} | ${Number(random.float() < 1 / (1 + Math.exp(-material / 220)))}`);
    }
  }
  writeFileSync(path, lines.join('\n'));
}

const topic = ({ topics }: Diagnosis, title: string) => topics.find((one) => one.title.startsWith(title))!;
const rowsOf = (diagnosis: Diagnosis, title: string) => Reflect.get(topic(diagnosis, title).exhibits[0], 'rows');

async function warningsOf(options: object): Promise<string[]> {
  const warnings: string[] = [];
  const onWarning = (message: string) => warnings.push(message);
  await train({ arch: healthy.arch, data, out: scratch(), threads: 1, parameters, onWarning, ...options });
  return warnings.filter((message) => /scale|unit/.test(message));
}

beforeAll(async () => {
  writeGames(join(home, 'games.txt'));
  await importData([join(home, 'games.txt')], data);
  healthy = await train({ arch: 'halfkav2_hm_64x2-15-32', data, out: join(home, 'run'), threads: 1, parameters });
});

test('a net that has learnt material is found to know what each piece is worth', async () => {
  const { diagnosis } = (await readTrainingRecord(join(home, 'run')))!;
  for (const [i, [, found]] of rowsOf(diagnosis!, 'What each piece').entries())
    expect(found / Object.values(WORTH)[i]).toSatisfy((ratio: number) => ratio > 0.7 && ratio < 1.3);
  const bars = Reflect.get(topic(diagnosis!, 'Output buckets').exhibits[0], 'bars');
  expect(bars.reduce((sum, [, seen]) => sum + seen, 0) / 40_000).toBeCloseTo(1, 3);
  expect(topic(diagnosis!, 'Output buckets').findings).toEqual([expect.stringMatching(/buckets? 0.*--piece-weights/)]);
  const net = await loadNnueNet(healthy.net);
  for (const { fen, caption } of Reflect.get(topic(diagnosis!, 'Positions that').exhibits[0], 'boards')) {
    const shown = Number(/net (\S+)$/.exec(caption)![1].replace('−', '-'));
    expect(Math.abs(shown - net.value(`${fen} - -`))).toBeLessThanOrEqual(1);
  }
});

test('neurons that were killed or saturated, and weights that were put at their limit, are counted', async () => {
  const { plan, validation } = await readCheckpoint(healthy.checkpoint);
  const net = await loadNnueNet(healthy.net);
  const look = () => nnueFamily.diagnose!({ net, parameters: plan as never, validation, positionsSeen: 40_000 });
  net.tensors.l0w.fill(0);
  net.tensors.l0b.fill(1).fill(-1, 0, 20).fill(999, 20, 27);
  net.tensors.l3w.fill(0).fill(-127, 0, net.tensors.l3w.length / 4);
  expect(rowsOf(look(), 'Neurons')[0].slice(0, 4)).toEqual(['Accumulator', 64, 20, 7]);
  expect(topic(look(), 'Neurons').findings[0]).toMatch(/20 are dead and 7 saturated.*--learning-rate/);
  expect(topic(look(), 'Weights').findings).toEqual([expect.stringMatching(/^25% of the weights of l3w/)]);
});

test.each([
  ['chess768_32x2-1', 2, /pawns/],
  ['halfkp_32x2-8-8', 0.3, /neurons/],
])('%s at a learning rate of %d diverges, and leaves a report but no net', async (arch, learningRate, sign) => {
  const out = scratch();
  const error = await train({ arch, data, out, parameters: { positions: 20_000, learningRate } }).catch(
    (thrown) => thrown,
  );
  expect(error).toMatchObject({ code: 'DIVERGED', message: expect.stringMatching(sign) });
  expect(error.message).toContain(`learning rate of ${learningRate} `);
  expect(readdirSync(out).filter((name) => name.startsWith('gen-0'))).toEqual([]);
  expect(readFileSync(join(out, 'report.html'), 'utf8')).toContain('The run diverged');
});

test('labels in another unit give no net against the starting net and the teacher, and a warning against other data', async () => {
  const small = join(home, 'run', 'small');
  await importData([join(home, 'games.txt')], small, { scoreUnit: 330, net: healthy.net });
  expect(await warningsOf({ from: healthy.net, parameters: { positions: 2000 } })).toEqual([]);
  const out = scratch();
  await expect(warningsOf({ from: healthy.net, data: small, out })).rejects.toMatchObject({ code: 'UNFIT_NET' });
  expect(readdirSync(out).filter((name) => name.startsWith('gen-0'))).toEqual([]);
  expect(await warningsOf({ from: healthy.net, data: small, out, allowUnfit: true })).toEqual([
    expect.stringMatching(/scale is 0\.\d+ times that of its starting net; the labels have 0\.3/),
    expect.stringMatching(/times that of its teacher/),
  ]);
  expect(
    (
      await warningsOf({ data: [data, small], allowRepeats: true, allowUnfit: true, parameters: { positions: 256 } })
    ).slice(0, 1),
  ).toEqual([expect.stringContaining('disagree in fitted scale')]);
});

test("neighbours, whose results are their games' and not their own, are not taken for data in another unit", async () => {
  const [near, sampled] = [join(home, 'near'), join(home, 'near-sample')];
  await rescore({ data, out: near, engine: 'builtin', static: true, neighbours: 2, neighbourPlies: 20, threads: 1 });
  await sampleData([near], sampled, { positions: 8000 });
  for (const other of [near, sampled])
    expect(await warningsOf({ data: [data, other], parameters: { positions: 256 } })).not.toContainEqual(
      expect.stringContaining('disagree'),
    );
});
