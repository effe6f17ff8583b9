import { sha256 } from '@ign-train/base/internal';
import { expect, test } from 'vitest';
import { testNet } from '../src/check/test-net.js';
import { parseExpression } from '../src/formula/expression.js';
import { Formula, MIDDLE_GAME, phaseOf } from '../src/formula/formula.js';
import { loadArchitecture } from '../src/index.js';
import { nnueFamily, parseArchitecture } from '../src/internal.js';
import { defaultTarget } from '../src/train/default-target.js';
import { positionOfSample } from '../src/train/samples.js';
import { formulaOfTarget, TARGET_NAMES } from '../src/train/targets.js';
import { FIRST_DEFAULTS, labelOf, planFor, randomBlock, select, sigmoid } from './samples.js';

test.each([
  ['x * 7 / 2', -10, -10.5],
  ['x * 7 >> 1', -11, -10.5],
  ['x * 7 / 2.0', -10.5, -10.5],
  ['1 - 2 - -x * (1 + 1)', -7, -7],
  ['clamp(x, -2, 5) + min(x, 0) * max(1, 2) + cubic(2, 1, 0, 0, 1)', 1, 1],
])('%s is %d in the engine, and %d unrounded', (text, whole, real) => {
  const at = parseExpression('key', text, ['x']);
  expect([at({ x: -3 }, true), at({ x: -3 })]).toEqual([whole, real]);
});

test.each([
  ['value * (3', 'has its end where it needs ")"'],
  ['value * pawn', 'did you mean "pawns"'],
  ['value; process.exit()', 'has ";" where it needs an operator'],
  ['constructor(value)', 'names "constructor"'],
  ['value + 20', 'give a constant as "tempo"'],
  ['value * 600', 'prints 600 times the value'],
  ['value / clock', 'prints Infinity times'],
])('the score %s is refused', (score, message) => {
  expect(() => new Formula({ score })).toThrow(message);
});

test('a formula needs version 2, which a description gets unless it says otherwise', async () => {
  const description = { ...parseArchitecture('chess768_16x2-1').description };
  delete description.version;
  const engine = { pawn: 250 };
  expect((await loadArchitecture({ ...description, engine })).description.version).toBe(2);
  await expect(loadArchitecture({ ...description, version: 1, engine })).rejects.toThrow('needs "version: 2"');
  expect(formulaOfTarget('described', { engine })!.factor(MIDDLE_GAME)).toBe(0.4);
});

test('the targets that stored runs name keep their factors', () => {
  const names = TARGET_NAMES.filter((name) => !['centipawns', 'described', 'igel-3.6.0'].includes(name));
  const phases = Array.from({ length: 500 }, (_, at) =>
    phaseOf([at % 17, at % 5, at % 3, (at >> 2) % 5, (at >> 1) % 3], at % 100),
  );
  const factors = names
    .map((name) => formulaOfTarget(name)!)
    .map((one) => phases.map((phase) => (one.factor(phase) * 8192 + 0.5) | 0));
  expect(sha256(factors.join())).toBe('1b2128816fac81511e50bba92a0fba4db25be6815cac54766c0c2d5de38c1ee5');
});

test('the loss for Igel is that of its blend of the PSQT and the layers', async () => {
  const net = testNet(parseArchitecture('halfkav2_hm_32x2-15-32'));
  const parameters = await planFor(net.arch, { ...FIRST_DEFAULTS, target: 'igel-3.6.0' });
  const samples = select(parameters, randomBlock(160), {});
  const psqtAt = net.architecture.operations.findIndex(({ kind }) => kind === 'psqt');
  const errors = Array.from({ length: samples.length / 8 }, (_, at) => {
    const { squares, side, pieces, factor } = positionOfSample(samples, at);
    const raw = net.evaluateSquares(squares, side, pieces);
    const [psqt] = net.vectors[psqtAt];
    const score = ((121 * psqt + 135 * (raw - psqt)) / 128 / 16) * factor + 20;
    return (sigmoid(score / 220) - sigmoid(labelOf(samples, at) / 220)) ** 2;
  });
  const loss = await nnueFamily.createModel({ parameters, threads: 1, from: net }).loss(samples, 1);
  expect(loss).toBeCloseTo(errors.reduce((sum, error) => sum + error) / errors.length, 4);
});

const by = (...names: string[]) =>
  names.map((name) => ({ name, isBuiltin: name.startsWith('ign'), printsValues: false }));

test.each([
  ['halfkav2_hm_1024x2-15-32', by('Stockfish 15.1'), 'stockfish-15.1'],
  ['halfkav2_hm_1024x2-15-32', by('Igel 3.4.0 64 BMI2', 'Ethereal 12'), 'igel-3.6.0'],
  ['halfkp_256x2-32-32', by('Igel 2.6.0'), 'igel-2.9.0'],
  ['halfkp_256x2-32-32', by('Igel 3.1.0'), 'igel-3.1.0'],
  ['halfkp_256x2-32-32', by('ign-train 0.1.0'), 'centipawns'],
  ['halfkav2_hm_1536x2-15-32', [], 'stockfish-16'],
  ['chess768_128x2-1', by('Stockfish 15.1'), 'centipawns'],
])('%s on data of %j is for %s', (arch, labellers, target) => {
  expect(defaultTarget(parseArchitecture(arch), labellers)).toBe(target);
});

test.each([[[]], [by('Stockfish 15.1', 'Igel 3.5.0')]])(
  'where the data does not say which engine, it asks',
  (labellers) => {
    const architecture = parseArchitecture('halfkav2_hm_1024x2-15-32');
    expect(() => defaultTarget(architecture, labellers)).toThrow('--target igel-3.6.0, stockfish-15.1');
    expect(defaultTarget(architecture, labellers, 'igel-3.5.0')).toBe('igel-3.5.0');
  },
);
