// How long `generate` takes to resume, at 1, 10 and 100 times a size. The engine is left out: random moves stand in for
// it, and the clock runs from the call until the first new game is asked for.
//   node benchmarks/resume-generate.mjs [POSITIONS]
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import * as chess from '../packages/chess/dist/index.js';
import { chessGame } from '../packages/chess/dist/internal.js';
import { selfPlay, writeGames } from '../packages/play/dist/internal.js';

const size = Number(process.argv[2] ?? 50_000);
const game = chessGame();
const settings = game.generateSettings({ depth: 1, quietOnly: false }, { hasBook: false });
const labeller = { identity: {}, teachers: [], trial: async () => ({ deterministic: true, limit: 'declared' }) };
const out = mkdtempSync(join(tmpdir(), 'ign-bench-'));
const stop = new Error('stop');

async function player() {
  let board;
  return {
    newGame: async () => (board = undefined),
    close: async () => {},
    async search({ fen, moves }) {
      if (!board) {
        board = chess.parseFen(fen);
        for (const move of moves) board.play(chess.parseUciMove(board, move));
      }
      const legal = chess.listMoves(board);
      const move = legal[(board.keyLo >>> 0) % legal.length];
      board.play(move);
      return { move: chess.makeUciMove(move), score: { unit: 'cp', value: 50 } };
    },
  };
}

async function* games(first) {
  for await (const record of selfPlay(game, { player, settings, threads: 1, first })) yield { record };
}

/** Runs until the data set and its journal hold this many. */
async function runTo(positions) {
  const onProgress = ({ done }) => {
    if (done >= positions) throw stop;
  };
  const options = { out, positions: 1e9, settings, labeller, games, onProgress };
  await writeGames(game, options).catch((error) => error === stop || Promise.reject(error));
}

try {
  for (const positions of [size, 10 * size, 100 * size]) {
    await runTo(positions);
    const started = performance.now();
    await runTo(0);
    const seconds = (performance.now() - started) / 1000;
    const waiting = positions - JSON.parse(readFileSync(join(out, 'index.json'))).positions;
    console.log(
      `${positions} positions, about ${Math.max(0, waiting)} of them in the journal: ${seconds.toFixed(2)} s`,
    );
  }
} finally {
  rmSync(out, { recursive: true });
}
