import { Random } from '@ign-train/core/internal';
import { availableBackends } from '@ign-train/kernels';
import { afterEach, expect, test, vi } from 'vitest';
import { Architecture } from '../src/evaluation/architecture.js';
import { Board, PatternNet, Searcher } from '../src/index.js';
import { inPieces } from '../src/search/pieces.js';
import { PlainTree } from '../src/search/plain-tree.js';
import * as web from '../src/web.js';
import { randomGame, syntheticNet } from './support.js';

const whole = syntheticNet(11, 8);
const architecture = Architecture.parse('edax-fm-40-corner-line4-diag4');
const some = new PatternNet(whole.weights, whole.latents.subarray(0, 40 * architecture.rows), undefined, architecture);
const native = availableBackends().slice(0, -1);

afterEach(() => vi.unstubAllEnvs());

function searcherOn(backend: string, net?: PatternNet) {
  vi.stubEnv('IGN_TRAIN_BACKEND', backend);
  return new Searcher(net);
}

test.for([
  ['no net', undefined],
  ['an FM', whole],
  ['an FM of some patterns', some],
] as const)('with %s, every native search gives the moves and scores of the one for browsers', ([, net]) => {
  const boards = [1, 2].flatMap((seed) => randomGame(seed).boards);
  const play = (searcher: web.Searcher) =>
    boards.flatMap((board, at) => {
      const limits = { depth: at > 0 && board.ply < 3 ? 6 : 1 + (at % 4), solve: board.empties === 14 ? 14 : 6 };
      return [searcher.search(board, limits), searcher.search(board.pass(), { depth: 2 })];
    });
  const expected = play(new web.Searcher(net));
  for (const backend of native) expect(play(searcherOn(backend, net))).toEqual(expected);
});

test('the solvers agree on arbitrary boards, which are rich in passes and stable discs', () => {
  const random = new Random(2);
  const boards = Array.from({ length: 600 }, (_, trial) => {
    const letters = ['XO', 'XOOOOO', 'XXXXXO'][trial % 3];
    const squares = Array.from({ length: 64 }, () => letters[random.below(letters.length)]);
    for (let hole = 0; hole < trial % 11; hole++) squares[random.below(64)] = '-';
    return Board.parse(`${squares.join('')} X`);
  });
  const solveAll = (searcher: web.Searcher) => boards.map((board) => searcher.solve(board));
  const expected = solveAll(new web.Searcher());
  for (const backend of native) expect(solveAll(searcherOn(backend))).toEqual(expected);
});

test('a search that is cut into pieces gives the same moves and scores', () => {
  const boards = [3, 4, 5].flatMap((seed) => randomGame(seed).boards.slice(42));
  const play = (searcher: web.Searcher) => boards.map((board) => searcher.search(board, { depth: 4, solve: 8 }));
  expect(play(new web.Searcher(undefined, inPieces(new PlainTree(), 1, 4)))).toEqual(play(new web.Searcher()));
});
