import { readFileSync } from 'node:fs';
import { sha256 } from '@ign-train/base/internal';
import { EvalFile } from '@ign-train/fm';
import { Board } from '@ign-train/reversi';
import { discScore, parseSquare, Architecture, PatternEvaluator } from '@ign-train/reversi/internal';
import { expect, test } from 'vitest';
import { syntheticNet } from './support.js';

interface Case {
  obf: string;
  ply: number;
  linear: number;
  raw: number;
  score: number;
  from?: string;
  moves?: string;
}

const golden = JSON.parse(readFileSync(new URL('golden/edax-fm-k32.json', import.meta.url), 'utf8'));
const cases: Case[] = golden.cases;
const bytes = syntheticNet(golden.seed, golden.k).toBytes();
const net = EvalFile.parse(bytes, 'synthetic.dat');

test('writing, and reading then writing, give the bytes that the engine loaded', () => {
  expect(sha256(bytes)).toBe(golden.sha256);
  expect(sha256(net.toBytes())).toBe(golden.sha256);
  const linear = EvalFile.parse(bytes.subarray(0, golden.linearOnlyBytes), 'linear.dat');
  expect([net.arch, linear.arch]).toEqual(['edax-fm-32', 'edax-linear']);
  expect(sha256(linear.toBytes())).toBe(golden.linearOnlySha256);
  expect(cases.map(({ obf }) => linear.evaluate(obf))).toEqual(cases.map((found) => found.linear));
});

test('every golden value is met', () => {
  expect(cases).toHaveLength(300);
  for (const { obf, ply, linear, raw, score } of cases) {
    const board = Board.parse(obf);
    expect([board.ply, net.linear(board), net.raw(board), discScore(raw)]).toEqual([ply, linear, raw, score]);
  }
});

test('the search’s evaluator meets them too, move by move', () => {
  const evaluator = new PatternEvaluator(net);
  for (const { obf, raw, from = obf, moves = '' } of cases) {
    let board = Board.parse(from);
    evaluator.reset(board);
    for (const name of moves.match(/../g) ?? []) {
      const move = parseSquare(name);
      const next = move === undefined ? board.pass() : board.play(move)!;
      const turned = [next.moverLow ^ board.otherLow, next.moverHigh ^ board.otherHigh];
      if (move !== undefined) evaluator.update(board.side, move, turned[0], turned[1], 1);
      board = next;
    }
    expect([board.toString(), evaluator.value(board.side, board.ply)]).toEqual([obf, raw]);
  }
});

test('a big-endian file reads as the same net', () => {
  const swapped = Buffer.from(bytes);
  swapped.write('EDAXEVAL');
  swapped.subarray(8, 20).swap32();
  swapped.subarray(28, golden.linearOnlyBytes).swap16();
  expect(sha256(EvalFile.parse(swapped, 'big.dat').toBytes())).toBe(golden.sha256);
});

test('a wrong size or magic is named', () => {
  expect(() => EvalFile.parse(bytes.subarray(0, -1), 'a.dat')).toThrow(/^a\.dat: found 42500723 bytes.*42500724/);
  expect(() => EvalFile.parse(Buffer.from('<html>\r\n<body>'), 'b.dat')).toThrow('found "<html>.." (3c68746d6c3e0d0a)');
});

test('a file with some patterns holds only their rows, and has the values of a whole one in which the rest are zero', () => {
  const architecture = Architecture.parse('edax-fm-32-line2-angle');
  const [angle, line2] = [
    [78732, 314928],
    [787320, 813564],
  ].map(([first, end]) => net.latents.subarray(32 * first, 32 * end));
  const zeroed = new Int8Array(net.latents.length);
  zeroed.set(angle, 32 * 78732);
  zeroed.set(line2, 32 * 787320);
  const bare = Buffer.concat([bytes.subarray(0, golden.linearOnlyBytes), Buffer.from(angle), Buffer.from(line2)]);
  expect(() => EvalFile.parse(bare, 'bare.dat')).toThrow('name them with --arch');
  expect(() => EvalFile.parse(bare, 'bare.dat', 'edax-fm-32-angle')).toThrow('but edax-fm-32-angle has 21510708');

  const written = EvalFile.parse(bare, 'bare.dat', architecture.name).toBytes();
  expect(bare.equals(written.subarray(0, bare.length))).toBe(true);
  expect(Buffer.from(written.subarray(bare.length)).toString()).toBe('\nign-train/1 edax-fm-32-angle-line2\n');
  const some = EvalFile.parse(written, 'some.dat');
  const whole = new EvalFile(net.weights, zeroed);
  expect(cases.map(({ obf }) => some.evaluate(obf))).toEqual(cases.map(({ obf }) => whole.evaluate(obf)));
  expect(some.describe().build).toBe(
    'EVAL_LATENT_VECTOR_DIM = 32; ACTIVE_FM_PATTERNS = {0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0}',
  );
});
