import { IgnError } from '@ign-train/base';
import type { Board } from '@ign-train/chess';
import type * as Ort from 'onnxruntime-node';
import { encodeBoard, INPUTS, MOVES, orientation, toCentipawns } from '../encoding.js';
import { loadOptional } from '../optional.js';

/** An ONNX model with the names of its input and outputs. Plain data, so that it can go to another thread. */
export interface ModelFile {
  bytes: Uint8Array;
  /** For messages. */
  path: string;
  board: string;
  policy: string;
  value: string;
}

export interface Prediction {
  /** A logit for each of `POLICY_MOVES`. */
  policy: Float32Array;
  /** From -1 to 1, for the side to move. */
  value: number;
}

export interface Predictor {
  /** Must have read the board when it returns. */
  predict(board: Board): Promise<Prediction>;
}

interface Waiting {
  resolve(prediction: Prediction): void;
  reject(error: unknown): void;
}

/**
 * Call it on the main thread before a worker does, as a worker cannot set the process's environment.
 * The module comes untyped, so that our declarations compile without this optional package.
 */
export function loadOnnxRuntime(): unknown {
  // The library's Linux build reports to its makers unless this is set when it loads.
  process.env.ORT_DISABLE_TELEMETRY = '1';
  const install = 'ONNXRUNTIME_NODE_INSTALL=skip npm install onnxruntime-node@1.31.1';
  return loadOptional('onnxruntime-node', 'playing with a zero net', install);
}

const refuse = ({ path }: ModelFile, cause: string): IgnError =>
  new IgnError('BAD_NET', `${path}: ${cause}; export the model again`);

/** Runs a model on one core. All that is asked within one turn of the event loop goes through it as one batch. */
export class Network implements Predictor {
  private inputs = new Float32Array(INPUTS);
  private waiting: Waiting[] = [];

  private constructor(
    private readonly file: ModelFile,
    private readonly ort: typeof Ort,
    private readonly session: Ort.InferenceSession,
  ) {}

  static async open(file: ModelFile): Promise<Network> {
    const ort = loadOnnxRuntime() as typeof Ort;
    const options = { intraOpNumThreads: 1, interOpNumThreads: 1, logSeverityLevel: 4 } as const;
    const session = await ort.InferenceSession.create(file.bytes, options).catch((error: Error) => {
      throw refuse(file, `ONNX Runtime cannot load it (${error.message})`);
    });
    return new Network(file, ort, session);
  }

  predict(board: Board): Promise<Prediction> {
    const at = this.waiting.length * INPUTS;
    if (at === 0) setImmediate(() => void this.runBatch());
    if (at === this.inputs.length) {
      const longer = new Float32Array(2 * at);
      longer.set(this.inputs);
      this.inputs = longer;
    }
    encodeBoard(board, orientation(board.side), this.inputs, at);
    return new Promise((resolve, reject) => this.waiting.push({ resolve, reject }));
  }

  /** The value alone, for the side to move. */
  async centipawns(board: Board): Promise<number> {
    return toCentipawns((await this.predict(board)).value);
  }

  private async runBatch(): Promise<void> {
    const { file, waiting } = this;
    const boards = this.inputs.slice(0, waiting.length * INPUTS);
    this.inputs.fill(0, 0, boards.length);
    this.waiting = [];
    try {
      const outputs = await this.session.run({ [file.board]: new this.ort.Tensor(boards, [waiting.length, INPUTS]) });
      const [policies, values] = [file.policy, file.value].map((name) => outputs[name].data as Float32Array);
      if (policies.length !== waiting.length * MOVES || values.length !== waiting.length)
        throw new Error('its outputs do not follow the size of the batch');
      const stray = values.find((value) => !(Math.abs(value) <= 1.001));
      if (stray !== undefined) throw new Error(`it gives the value ${stray}, which is not from -1 to 1`);
      waiting.forEach(({ resolve }, i) =>
        resolve({ policy: policies.subarray(i * MOVES, (i + 1) * MOVES), value: values[i] }),
      );
    } catch (error) {
      for (const { reject } of waiting) reject(refuse(file, `the model failed: ${(error as Error).message}`));
    }
  }
}
