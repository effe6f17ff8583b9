import { readdirSync, readFileSync } from 'node:fs';
import { NO_PIECE, parseFen, pieceColour, pieceCount, pieceType } from '@ign-train/chess';
import { decodeOnnx, encodeOnnx } from '@ign-train/core/internal';
import { loadOnnxRuntime } from '@ign-train/zero/internal';
import { expect, test } from 'vitest';
import { floatForward } from '../src/train/float-forward.js';
import { syntheticNet } from './synthetic.js';

const folder = new URL('golden/', import.meta.url);
const goldens = readdirSync(folder).map((file) => JSON.parse(readFileSync(new URL(file, folder), 'utf8')));
const boards = goldens[0].cases.map(({ fen }) => parseFen(fen));
const others = ['chess768_32x2-1', 'chess768_hm_k0011223_64x2-1x8', 'halfkp_32x2-7-50'];

test.each([...goldens.map(({ arch }) => arch), ...others])(
  '%s in ONNX Runtime is within 1e-4 of ours',
  async (arch) => {
    const net = syntheticNet(arch, 7);
    const bytes = await encodeOnnx(net.toOnnx());
    expect((await decodeOnnx(bytes, 'net.onnx')).metadata.arch).toBe(arch);
    const { InferenceSession, Tensor } = loadOnnxRuntime();
    const column = (rows: number[][]) =>
      new Tensor(BigInt64Array.from(rows.flat(), BigInt), [rows.length, rows[0].length]);
    const code = (piece: number) => (piece === NO_PIECE ? 0 : 1 + pieceType(piece) + 6 * pieceColour(piece));
    const session = await InferenceSession.create(bytes);
    const { value } = await session.run({
      pieces: column(boards.map(({ squares }) => Array.from(squares.subarray(0, 64), code))),
      side: column(boards.map(({ side }) => [side])),
    });
    await session.release();
    const ours = boards.map((board) => {
      const position = { squares: board.squares, side: board.side, pieces: pieceCount(board), factor: 1 };
      return (floatForward(net.architecture, net.weights, position) * net.architecture.valueScale) / 100;
    });
    expect(value.dims).toEqual([boards.length, 1]);
    expect(Math.max(...ours.map((one, i) => Math.abs(one - Number(value.data[i]))))).toBeLessThan(1e-4);
    expect(Math.max(...ours) - Math.min(...ours)).toBeGreaterThan(0.3);
  },
);
