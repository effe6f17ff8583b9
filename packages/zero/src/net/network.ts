import { IgnError } from '@ign-train/base';
import type { Board } from '@ign-train/chess';
import type * as Ort from 'onnxruntime-node';
import { MOVES, orientation, PIECES, toCentipawns, type Encoding } from '../encoding.js';
import { RELATIONS } from '../relations.js';

/** An ONNX model with the names of its input and outputs. Plain data, so that it can go to another thread. */
export interface ModelFile {
  bytes: Uint8Array;
  /** For messages. */
  path: string;
  board: string;
  policy: string;
  value: string;
  /** Set for a model with the input of `zero-wdl`: its output of three chances. */
  wdl?: string;
}

export interface Prediction {
  /** A logit for each of `POLICY_MOVES`. */
  policy: Float32Array;
  /** From -1 to 1, for the side to move. */
  value: number;
  /** The chances of a win, a draw and a loss, if the net gives them. */
  wdl?: Float32Array;
}

export interface Predictor {
  /** Must have read the board when it returns. */
  predict(board: Board): Promise<Prediction>;
}

interface Waiting {
  resolve(prediction: Prediction): void;
  reject(error: unknown): void;
}

/** What runs the model: ONNX Runtime for Node or for the web. It is untyped, as that package is optional. */
export interface Runtime {
  ort: unknown;
  /** Calls back once all that will join a batch has. */
  afterBatch(run: () => void): void;
}

const refuse = ({ path }: ModelFile, cause: string): IgnError =>
  new IgnError('BAD_NET', `${path}: ${cause}; export the model again`);

/** Runs a model on one core. All that is asked within one turn of the event loop goes through it as one batch. */
export class Network implements Predictor {
  private readonly encoding: Encoding;
  private inputs: Float32Array;
  private waiting: Waiting[] = [];

  private constructor(
    private readonly file: ModelFile,
    private readonly runtime: Runtime,
    private readonly session: Ort.InferenceSession,
  ) {
    this.encoding = file.wdl ? RELATIONS : PIECES;
    this.inputs = new Float32Array(this.encoding.size);
  }

  static async open(file: ModelFile, runtime: Runtime): Promise<Network> {
    const ort = runtime.ort as typeof Ort;
    const options = { intraOpNumThreads: 1, interOpNumThreads: 1, logSeverityLevel: 4 } as const;
    const session = await ort.InferenceSession.create(file.bytes, options).catch((error: Error) => {
      throw refuse(file, `ONNX Runtime cannot load it (${error.message})`);
    });
    return new Network(file, runtime, session);
  }

  predict(board: Board): Promise<Prediction> {
    const at = this.waiting.length * this.encoding.size;
    if (at === 0) this.runtime.afterBatch(() => void this.runBatch());
    if (at === this.inputs.length) {
      const longer = new Float32Array(2 * at);
      longer.set(this.inputs);
      this.inputs = longer;
    }
    this.encoding.encode(board, orientation(board.side), this.inputs, at);
    return new Promise((resolve, reject) => this.waiting.push({ resolve, reject }));
  }

  /** The value alone, for the side to move. */
  async centipawns(board: Board): Promise<number> {
    return toCentipawns((await this.predict(board)).value);
  }

  private async runBatch(): Promise<void> {
    const { file, waiting } = this;
    const { size } = this.encoding;
    const boards = this.inputs.slice(0, waiting.length * size);
    this.inputs.fill(0, 0, boards.length);
    this.waiting = [];
    try {
      const { Tensor } = this.runtime.ort as typeof Ort;
      const outputs = await this.session.run({ [file.board]: new Tensor(boards, [waiting.length, size]) });
      const policies = outputs[file.policy].data as Float32Array;
      const values = outputs[file.value].data as Float32Array;
      if (policies.length !== waiting.length * MOVES || values.length !== waiting.length)
        throw new Error('its outputs do not follow the size of the batch');
      const stray = values.find((value) => !(Math.abs(value) <= 1.001));
      if (stray !== undefined) throw new Error(`it gives the value ${stray}, which is not from -1 to 1`);
      const wdl = file.wdl ? (outputs[file.wdl].data as Float32Array) : undefined;
      if (wdl && (wdl.length !== 3 * waiting.length || wdl.some((chance) => !(chance >= 0 && chance <= 1.001))))
        throw new Error(`its output "${file.wdl}" is not three chances from 0 to 1 for each position`);
      waiting.forEach(({ resolve }, i) =>
        resolve({
          policy: policies.subarray(i * MOVES, (i + 1) * MOVES),
          value: values[i],
          ...(wdl && { wdl: wdl.subarray(3 * i, 3 * i + 3) }),
        }),
      );
    } catch (error) {
      for (const { reject } of waiting) reject(refuse(file, `the model failed: ${(error as Error).message}`));
    }
  }
}
