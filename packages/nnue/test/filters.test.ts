import { type ChessBlock } from '@ign-train/chess';
import { NO_PLY, NO_RESULT } from '@ign-train/chess/internal';
import { makePlan, Random } from '@ign-train/core/internal';
import { expect, test } from 'vitest';
import { nnueFamily } from '../src/internal.js';
import { spreadAt } from '../src/train/filters/piece-chances.js';
import { RowFilter, Rows } from '../src/train/filters/row-filter.js';
import { positionOfSample } from '../src/train/samples.js';
import { planFor, randomBlock, select, sigmoid } from './samples.js';

const arch = 'chess768_32x2-1';
/** nnue-pytorch's defaults. */
const plyCurve = [0, 0.1, 6, 0.15, 10, 0.25, 18, 0.75, 20, 1];
const pieceSpread = [0, 0.4, 1, 1, 0.75];
const wdlModel = [
  -3.68389304, 30.07065921, -60.52878723, 149.53378557, -2.0181857, 15.85685038, -29.83452023, 47.59078827,
];

const block = randomBlock(6000);
const changed = (columns: object): ChessBlock => ({ ...block, columns: { ...block.columns, ...columns } });
const everyRow = Uint32Array.from({ length: block.rows }, (_, row) => row);

async function fitted(parameters: object, rows = block) {
  const plan = await planFor(arch, parameters);
  async function* someRows() {
    yield { index: { scoreUnit: 100 }, block: rows, rows: everyRow, weight: 1 } as never;
  }
  return { ...plan, ...(await nnueFamily.fit!(plan, someRows)) };
}

async function chanceOf(parameters: object, values: Record<string, number>) {
  const columns = Object.entries(values).map(([name, value]) => [name, [value]]);
  return new RowFilter(await planFor(arch, parameters)).chanceOf(new Rows(changed(Object.fromEntries(columns)), 1), 0);
}

const piecesOf = (samples: Uint32Array) =>
  Array.from({ length: samples.length / 8 }, (_, i) => positionOfSample(samples, i).pieces);

test('the curve over plies joins its points, and spares a position whose ply is unknown', async () => {
  for (const [ply, chance] of [
    [0, 0.1],
    [3, 0.125],
    [14, 0.5],
    [19, 0.875],
    [300, 1],
  ])
    expect(await chanceOf({ plyCurve }, { ply })).toBeCloseTo(chance, 9);
  expect(await chanceOf({ plyCurve: [8, 0.5, 9, 1] }, { ply: 2 })).toBe(0.5);
  expect(await chanceOf({ plyCurve }, { ply: 0, flags: NO_PLY })).toBe(1);
});

test("the WDL filter keeps a position with its result's chance", async () => {
  const filter = { wdlFilter: true, wdlBy: 'ply', wdlModel };
  // At ply 64 each cubic is the sum of its terms.
  const win = sigmoid((150 - 115.39176451) / (1.5 * 31.59493272));
  const loss = sigmoid((-150 - 115.39176451) / (1.5 * 31.59493272));
  for (const [result, chance] of [
    [1, win],
    [-1, loss],
    [0, 1 - win - loss],
  ])
    expect(await chanceOf(filter, { ply: 64, score: 150, result })).toBeCloseTo(chance, 6);
  expect(await chanceOf(filter, { ply: 64, score: 150, flags: NO_RESULT })).toBe(1);
});

test('material is counted at 1, 3, 3, 5 and 9', () => {
  const rows = new Rows(block, 1);
  const samples = select({ target: 'centipawns', maxScore: 1e4, pieceWeights: [1] }, block);
  for (let row = 0; row < 300; row++) {
    const worths = [...positionOfSample(samples, row).squares].map((piece) => [1, 3, 3, 5, 9][piece & 7] ?? 0);
    expect(rows.material(row)).toBe(worths.reduce((sum, worth) => sum + worth));
  }
});

test('the fit finds the model that made the results', async () => {
  const random = new Random(5);
  const rows = new Rows(block, 1);
  const result = block.columns.result.map((_, row) => {
    const a = 100 + Math.max(17, rows.material(row));
    const [win, loss] = [1, -1].map((sign) => sigmoid((sign * block.columns.score[row] - a) / 70));
    const lot = random.float();
    return lot < win ? 1 : lot < win + loss ? -1 : 0;
  });
  const { wdlModel: model } = await fitted({ wdlFilter: true }, changed({ result }));
  expect(Math.abs(model[2] + model[3] - 158)).toBeLessThan(10);
  expect(Math.abs(model[2] - 58)).toBeLessThan(20);
  expect(Math.abs(model[6] + model[7] - 70)).toBeLessThan(6);
});

test("the spread of piece counts follows nnue-pytorch's spline, and the kept positions follow the spread", async () => {
  const spline = [0, 4, 8, 12, 20, 28, 32].map((pieces) => +spreadAt(pieceSpread, pieces).toFixed(6));
  expect(spline).toEqual([0, 0.1875, 0.4, 0.725, 1.053125, 0.890625, 0.75]);
  const wanted = Array.from({ length: 33 }, (_, pieces) => ({ 12: 1, 30: 3 })[pieces] ?? 0);
  const plan = await fitted({ pieceSpread: [...wanted] });
  const pieces = [1, 2, 3, 4].flatMap((seed) => piecesOf(select(plan, block, { random: new Random(seed) })));
  expect(new Set(pieces)).toEqual(new Set([12, 30]));
  expect(pieces.filter((count) => count === 12).length / pieces.length).toBeCloseTo(0.25, 0.7);
});

test('validation heeds the fewest pieces, and none of the lots', async () => {
  const all = piecesOf(select(await planFor(arch), block));
  const plan = await fitted({ minPieces: 12, plyCurve, pieceSpread, wdlFilter: true, wdlModel });
  expect(piecesOf(select(plan, block))).toEqual(all.filter((pieces) => pieces >= 12));
});

test.each([
  [{ plyCurve: [0, 0.1, 6, 0.5, 9] }, /"plyCurve" must be pairs/],
  [{ plyCurve: [6, 0.1, 6, 0.5] }, /"plyCurve" must have rising/],
  [{ plyCurve: [0.1, 0, 1, 20] }, /"plyCurve" has a chance above 1/],
  [{ wdlModel }, /"wdlModel" has no effect without "wdlFilter"/],
  [{ wdlFilter: true, wdlModel: [0, 0, 0, 100, 0, 0, -100, 50] }, /negative a or b at material 29/],
  [{ pieceSpread: [0, 0] }, /"pieceSpread" is all zeros/],
  [{ pieceSpread, pieceWeights: [0, 1, 1, 1, 1, 1, 1, 1] }, /give one of the two/],
  [{ pieceWeights: Array(9).fill(1) }, /8 or 33/],
  [{ schedule: 'exponential', finalRateRatio: 0 }, /"finalRateRatio" must be above 0/],
])('%j is refused, for the run and for a stage', async (parameters, message) => {
  await expect(planFor(arch, parameters)).rejects.toThrow(message);
  await expect(makePlan(nnueFamily, { arch }, [{ data: [{ set: 0 }], parameters }], [1e6])).rejects.toThrow(message);
});

test('a filter that the data cannot serve is refused', async () => {
  const flagged = (flag: number) => changed({ flags: block.columns.flags.map((flags) => flags | flag) });
  await expect(fitted({ wdlFilter: true, wdlModel }, flagged(NO_RESULT))).rejects.toThrow(/the data has none/);
  await expect(fitted({ plyCurve }, flagged(NO_PLY))).rejects.toThrow(/needs to know the ply/);
  await expect(fitted({ wdlFilter: true }, changed({ result: new Int8Array(block.rows) }))).rejects.toThrow(
    /cannot be fitted to 0/,
  );
});
