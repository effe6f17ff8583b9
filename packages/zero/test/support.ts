import { listMoves, parseFen, START_FEN, type Board } from '@ign-train/chess';
import { chess960Fen } from '@ign-train/chess/internal';
import { Random, encodeOnnx } from '@ign-train/core/internal';
import { ZeroNet } from '../src/index.js';
import { openNetwork as open } from '../src/node-runtime.js';
import { architectureOf } from '../src/net/architecture.js';
import { zeroGraph } from '../src/net/to-onnx.js';
import { randomWeights, shapesOf } from '../src/net/weights.js';

export function* randomPositions(games: number): Generator<Board> {
  const random = new Random(1);
  for (let game = 0; game < games; game++) {
    const board = parseFen(game % 2 ? chess960Fen(random.below(960)) : START_FEN);
    for (let moves = listMoves(board); moves.length > 0 && board.ply < 250; moves = listMoves(board)) {
      yield board;
      board.play(moves[random.below(moves.length)]);
    }
  }
}

export function untrainedBytes(seed: number) {
  const architecture = architectureOf('zero-32');
  return encodeOnnx(zeroGraph(architecture, randomWeights(shapesOf(architecture), seed)));
}

export const openNetwork = async (bytes: Uint8Array) => open((await ZeroNet.read(bytes, 'net.onnx', open)).file);
