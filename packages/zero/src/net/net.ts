import { IgnError } from '@ign-train/base';
import { parseFen } from '@ign-train/chess';
import type { NetFile } from '@ign-train/core';
import { decodeOnnx, describeOnnx, ONNX_TYPES, type OnnxModel, type OnnxPort } from '@ign-train/core/internal';
import { INPUTS, MOVES } from '../encoding.js';
import { Network, type ModelFile } from './network.js';

/** What `arch` is for a model from another trainer. */
const FOREIGN = 'zero-imported';

/** Ports are told apart by their shapes, so a model from another trainer may name them as it likes. */
function portOf(ports: OnnxPort[], size: number): string | undefined {
  const fits = ({ type, shape: [batch, ...rest] }: OnnxPort): boolean =>
    type === ONNX_TYPES.float32 && batch === 'batch' && (rest.join() || '1') === String(size);
  return ports.find(fits)?.name;
}

/** A policy and value net as an ONNX file: ours, or any with the same inputs and outputs. */
export class ZeroNet implements NetFile {
  readonly arch: string;
  private network?: Promise<Network>;

  private constructor(
    readonly file: ModelFile,
    private readonly model: OnnxModel,
  ) {
    this.arch = model.arch ?? FOREIGN;
  }

  /** `path` is for messages. */
  static async read(bytes: Uint8Array, path: string): Promise<ZeroNet> {
    const model = await decodeOnnx(bytes, path);
    const { arch, inputs, outputs } = model;
    const [board, policy, value] = [portOf(inputs, INPUTS), portOf(outputs, MOVES), portOf(outputs, 1)];
    if (board && policy && value && inputs.length === 1)
      return new ZeroNet({ bytes, path, board, policy, value }, model);
    const found = describeOnnx(model);
    const cause = arch
      ? `this is a ${arch} net exported for other programs; give its own net file or its checkpoint`
      : `the model takes ${found.inputs} and gives ${found.outputs}. Export it with one float32 ` +
        `input [batch, ${INPUTS}] and the outputs [batch, ${MOVES}] and [batch, 1], where the batch has any size`;
    throw new IgnError('WRONG_MODEL', `${path}: ${cause}`);
  }

  /** A layer's weights, if the file has them. */
  weights(name: string): Float32Array | undefined {
    return this.model.floats(name);
  }

  describe(): Record<string, unknown> {
    return describeOnnx(this.model);
  }

  /** The value in centipawns. Takes a FEN or an EPD line. */
  async evaluate(position: string): Promise<number> {
    const fields = position.trim().split(/[\s;]+/, 4);
    const board = parseFen(fields.join(' '));
    return (await (this.network ??= Network.open(this.file))).centipawns(board);
  }

  toBytes(): Uint8Array {
    return this.file.bytes;
  }
}
