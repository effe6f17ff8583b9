// An engine computes one description, and its author has written down another.
import { checkedPositions, type AskedEngine, bestAgreement } from '@ign-train/chess/internal';
import { expect, test } from 'vitest';
import { compareWithEngine } from '../src/check/check.js';
import { netValues } from '../src/check/readings.js';
import { testNet } from '../src/check/test-net.js';
import { type NetDescription } from '../src/index.js';
import { NnueNet, parseArchitecture } from '../src/internal.js';
import { example } from './kinds.js';

const truth = await example('tarnished', 64);
const bytes = testNet(parseArchitecture(truth)).toBytes();
const fens = checkedPositions();

function engineOf(description: NetDescription): AskedEngine {
  const { readingsOf } = netValues(NnueNet.read(bytes, 'net', description)!, '');
  const numbers = fens.map(readingsOf).map(({ value, score = value }) => score);
  const columns = [{ line: '#', isForWhite: false, numbers }];
  return {
    name: 'Engine',
    loadsNets: false,
    printsOwnUnits: false,
    units: async () => [],
    async compare(_, net) {
      const best = bestAgreement(columns, fens.map(net.readingsOf), net.hasFloats);
      return { command: 'eval', fens, replies: [], columns, best };
    },
  };
}

const withPieces = (change: object) => ({ inputs: { pieces: { ...truth.inputs.pieces, ...change } } });
const buckets = truth.inputs.pieces.kingBuckets!.flat();
const byCount = Array.from({ length: 33 }, (_, pieces) => Math.max(0, pieces - 2) >> 2);

test.each<[string, Partial<NetDescription>, RegExp]>([
  ['the mirror', withPieces({ mirror: 'e-h' }), /^the mirror.*mirror: a-d\. With that, all 100/],
  ['the planes', withPieces({ planes: 'by-type' }), /planes: by-side/],
  ['a king bucket', withPieces({ kingBuckets: buckets.with(9, 3) }), /^the king buckets.*king on .*b3,/],
  ['an output bucket', { outputBuckets: byCount.with(9, 5) }, /^the output buckets/],
  [
    'the axes',
    { file: ['l0w', 'l0b', 'l1w', 'l1b', 'l2w', 'l2b', 'l3w', 'l3b'] },
    /^the order of axes.*l1w, order: \[input, bucket, output\]/,
  ],
  ['the scale', { value: { scale: 400 } }, /^the scale: the engine's values are 0\.92\d times/],
  ['the shift', { accumulator: { ...truth.accumulator, shift: 9 } }, /shift: 10/],
])('a mistake in %s is named', async (_, change, mistake) => {
  const found = await compareWithEngine(NnueNet.read(bytes, 'net', { ...truth, ...change })!, 'net', engineOf(truth));
  expect(found).toMatchObject({ passed: false, mistake: expect.stringMatching(mistake) });
});

test('an eval that is scaled by material needs the formula, and passes with it', async () => {
  const scaling = { ...truth, version: 2, engine: { score: 'value * (700 + 5 * material) / 1024' } } as const;
  const check = (description: NetDescription) =>
    compareWithEngine(NnueNet.read(bytes, 'net', description)!, 'net', engineOf(scaling));
  expect((await check(truth)).mistake).toMatch(/^the scale, which goes by material/);
  expect(await check(scaling)).toMatchObject({ passed: true, equal: 100, reading: 'score' });
});
