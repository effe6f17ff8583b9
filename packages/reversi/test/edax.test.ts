import { Random } from '@ign-train/core/internal';
import { PatternNet, squareName, type Board } from '@ign-train/reversi';
import { discScore } from '@ign-train/reversi/internal';
import { expect, test } from 'vitest';
import { LATENT_ROWS } from '../src/evaluation/architecture.js';
import { PLIES, SLOTS } from '../src/evaluation/patterns.js';
import { Follower } from '../src/play/rules.js';
import { tryEdaxNet } from '../src/protocols/edax-net.js';

const random = new Random(1);
const noise = (length: number) => Array.from({ length }, () => random.below(64) - 32);
const [weights, latents] = [noise(1009), noise(1013)];
const net = new PatternNet(
  new Int16Array(PLIES * SLOTS).map((_, at) => weights[at % 1009]),
  new Int8Array(4 * LATENT_ROWS).map((_, at) => latents[at % 1013]),
);

/** Answers as Edax does at level 1, with its own idea of what the file holds. */
function edaxWith(valueOf: (board: Board) => number) {
  const follower = new Follower();
  async function search(request) {
    const board = follower.follow(request);
    const scored = board.moves().map((move) => ({ move, value: -discScore(valueOf(board.play(move)!)) || 0 }));
    const [{ move, value }] = scored.sort((a, b) => b.value - a.value);
    return { move: squareName(move), score: { unit: 'cp' as const, value } };
  }
  return { name: 'Edax 4.6', search, newGame: async () => {}, close: async () => {} };
}

const narrower = new PatternNet(net.weights, net.latents.subarray(0, 2 * LATENT_ROWS));

test.for([
  ['the whole net', (board: Board) => net.raw(board), { verdict: 'confirmed' }],
  [
    'no FM',
    (board: Board) => net.linear(board),
    { verdict: 'refuted', doubt: expect.stringContaining('without the FM') },
  ],
  [
    'another K',
    (board: Board) => narrower.raw(board),
    { verdict: 'refuted', doubt: expect.stringContaining('another K') },
  ],
] as const)('an Edax with %s is known by its values', async ([, valueOf, expected]) => {
  expect(await tryEdaxNet(edaxWith(valueOf), net, 'eval.dat', {})).toMatchObject(expected);
});
