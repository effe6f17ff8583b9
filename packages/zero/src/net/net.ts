import { IgnError } from '@ign-train/base';
import { boardOfLine } from '@ign-train/chess/portable';
import type { NetFile } from '@ign-train/core/internal';
import { decodeOnnx, describeOnnx, ONNX_TYPES, type OnnxModel, type OnnxPort } from '@ign-train/core/portable';
import { INPUTS, MOVES } from '../encoding.js';
import { RELATIONS } from '../relations.js';
import type { ModelFile, Network } from './network.js';
import { opinionOf, type Opinion, type OpinionOptions } from './opinion.js';

type OpenNetwork = (file: ModelFile) => Promise<Network>;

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
  readonly unit = 'centipawns';
  private network?: Promise<Network>;

  private constructor(
    readonly file: ModelFile,
    private readonly model: OnnxModel,
    private readonly openNetwork: OpenNetwork,
  ) {
    this.arch = model.arch ?? FOREIGN;
  }

  /** `path` is for messages. `openNetwork` is not called until the net is asked for a value. */
  static async read(bytes: Uint8Array, path: string, openNetwork: OpenNetwork): Promise<ZeroNet> {
    const model = await decodeOnnx(bytes, path);
    const { arch, inputs, outputs } = model;
    const wdl = portOf(inputs, RELATIONS.size) && portOf(outputs, 3);
    const board = portOf(inputs, wdl ? RELATIONS.size : INPUTS);
    const policy = portOf(outputs, MOVES);
    const value = portOf(outputs, 1);
    if (board && policy && value && inputs.length === 1)
      return new ZeroNet({ bytes, path, board, policy, value, ...(wdl && { wdl }) }, model, openNetwork);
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
    const board = boardOfLine(position);
    return (await this.open()).centipawns(board);
  }

  /** The value with the priors of the legal moves, and with `nodes` their visits in a new search. */
  async analyse(position: string, options: OpinionOptions = {}): Promise<Opinion> {
    const board = boardOfLine(position);
    // The search, unlike the net, minds the fifty-move count.
    board.halfmove = Math.min(100, Number(/^(?:\S+\s+){4}(\d+)\b/.exec(position.trim())?.[1] ?? 0));
    return opinionOf(await this.open(), board, options);
  }

  toBytes(): Uint8Array {
    return this.file.bytes;
  }

  private open(): Promise<Network> {
    return (this.network ??= this.openNetwork(this.file));
  }
}
