import { parseFen, parseUciMove, START_FEN } from '@ign-train/chess';
import { NO_SCORE, PositionAppender } from '@ign-train/chess/internal';
import { Random } from '@ign-train/core/internal';
import { expect, test } from 'vitest';
import { positionOfSample } from '../src/train/samples.js';
import { labelOf, planFor, randomBlock, select } from './samples.js';

const arch = 'halfkp_32x2-8-8';

function blockOf(...rows: [fen: string, move: string, score: number, ply: number][]) {
  const appender = new PositionAppender();
  for (const [fen, move, score, ply] of rows)
    appender.add(parseFen(fen), parseUciMove(parseFen(fen), move), score, 1, ply);
  return appender.take();
}

const labels = (samples: Uint32Array) => Array.from({ length: samples.length / 8 }, (_, i) => labelOf(samples, i));

test.each([
  [{}, [1, 5]],
  [{ skipChecks: false }, [1, 2, 5]],
  [{ skipTactical: false }, [1, 3, 4, 5]],
  [{ skipUnscored: false }, [1, 5, 0]],
  [{ minPly: 1 }, [5]],
  [{ maxScore: 4 }, [1]],
])('the filters %j keep %j', async (parameters, expected) => {
  const block = blockOf(
    [START_FEN, 'e2e4', 1, 0],
    ['4k3/8/8/8/8/8/8/r3K3 w - - 0 1', 'e1e2', 2, 9],
    ['4k3/8/8/8/8/1p6/P7/4K3 w - - 0 1', 'a2b3', 3, 9],
    ['4k3/P7/8/8/8/8/8/4K3 w - - 0 1', 'a7a8q', 4, 9],
    [START_FEN, 'e2e4', 5, 1],
    [START_FEN, 'e2e4', NO_SCORE, 9],
    [START_FEN, 'e2e4', -31990, 9],
  );
  expect(labels(select(await planFor(arch, parameters), block))).toEqual(expected);
});

test("labels become centipawns by the data set's unit, and mates stay out", async () => {
  const block = blockOf([START_FEN, 'e2e4', 722, 0], [START_FEN, 'e2e4', 31990, 0]);
  expect(labels(select(await planFor(arch), block, { scoreUnit: 361 }))).toEqual([200]);
});

test.each([
  ['igel-2.9.0', START_FEN, 'e2e4', 0.83],
  ['igel-2.9.0', '4k3/8/8/8/8/8/8/4K3 w - - 0 1', 'e1e2', 0.59],
  ['igel-3.4.0', '4k3/8/8/8/8/8/8/4K3 w - - 50 90', 'e1e2', 0.39],
  ['stockfish-15.1', START_FEN, 'e2e4', 0.35],
])('%s scales %s', async (target, fen, move, factor) => {
  expect(positionOfSample(select(await planFor(arch, { target }), blockOf([fen, move, 0, 0])), 0).factor).toBeCloseTo(
    factor,
    2,
  );
});

test('random skipping, piece weights and mirroring act on training only', async () => {
  const block = randomBlock(2000);
  const positions = async (parameters, random?: Random) => {
    const samples = select(await planFor(arch, parameters), block, { random });
    return Array.from({ length: samples.length / 8 }, (_, i) => positionOfSample(samples, i));
  };
  const all = await positions({ randomSkip: 0.5 });
  expect((await positions({ randomSkip: 0.25 }, new Random(1))).length / all.length).toBeCloseTo(0.75, 1);
  const endings = await positions({ pieceWeights: [2, 2, 2, 0, 0, 0, 0, 0], mirror: false }, new Random(1));
  expect(endings).toEqual(all.filter(({ pieces }) => pieces <= 12));
  const mirrored = (await positions({}, new Random(1))).filter(
    ({ squares }, i) => String(squares) !== String(all[i].squares),
  );
  expect(mirrored.length / all.length).toBeGreaterThan(0.3);
  const starts = select(await planFor(arch), blockOf(...Array(30).fill([START_FEN, 'e2e4', 0, 0])), {
    random: new Random(1),
  });
  for (let i = 0; i < 30; i++) expect(positionOfSample(starts, i).squares).toEqual(parseFen(START_FEN).squares);
});
