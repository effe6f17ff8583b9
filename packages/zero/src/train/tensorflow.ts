// Chooses and starts a TensorFlow.js backend, once for the process.
import util from 'node:util';
import type * as Tf from '@tensorflow/tfjs';
import { IgnError } from '@ign-train/base';
import { isInstalled, loadOptional } from '../optional.js';

export interface TensorFlow {
  tf: typeof Tf;
  backend: 'tfjs-node' | 'tfjs-wasm';
}

export interface TensorFlowOptions {
  threads: number;
  onWarning?: (message: string) => void;
}

const PURPOSE = 'training a zero net';
const NATIVE = '@tensorflow/tfjs-node';

function startNative(threads: number): TensorFlow {
  process.env.TF_CPP_MIN_LOG_LEVEL ??= '2';
  process.env.TF_NUM_INTRAOP_THREADS ??= String(threads);
  // tfjs-node calls this, which Node 23 removed.
  Object.assign(util, { isNullOrUndefined: (value: unknown) => value === null || value === undefined });
  return { tf: loadOptional(NATIVE, PURPOSE, `npm install ${NATIVE}@4.22.0`), backend: 'tfjs-node' };
}

/** The WebAssembly product is vectorised only when it need not transpose, as the usual gradient asks it to. */
function transposeInGradients(tf: typeof Tf): void {
  const transposed = (matrix: Tf.Tensor): Tf.Tensor => tf.transpose(matrix);
  const usual = tf.getGradient(tf.BatchMatMul);
  tf.unregisterGradient(tf.BatchMatMul);
  tf.registerGradient({
    ...usual,
    gradFunc(given, [a, b], attributes) {
      if (a.rank !== 2 || attributes.transposeA || attributes.transposeB)
        return usual.gradFunc(given, [a, b], attributes);
      const slopes = given as Tf.Tensor;
      return { a: () => tf.matMul(slopes, transposed(b)), b: () => tf.matMul(transposed(a), slopes) };
    },
  });
}

async function startWasm(): Promise<TensorFlow> {
  const install = 'npm install @tensorflow/tfjs@4.22.0 @tensorflow/tfjs-backend-wasm@4.22.0';
  const tf = loadOptional<typeof Tf>('@tensorflow/tfjs', PURPOSE, install);
  loadOptional('@tensorflow/tfjs-backend-wasm', PURPOSE, install);
  transposeInGradients(tf);
  if (await tf.setBackend('wasm')) return { tf, backend: 'tfjs-wasm' };
  throw new IgnError('MISSING_PACKAGE', `the WebAssembly backend of TensorFlow.js did not start; try: ${install}`);
}

async function start({ threads, onWarning }: TensorFlowOptions): Promise<TensorFlow> {
  if (isInstalled(NATIVE)) {
    try {
      return startNative(threads);
    } catch (error) {
      onWarning?.(`using the slower WebAssembly backend, as ${NATIVE} did not load: ${(error as Error).cause}`);
    }
  }
  return startWasm();
}

let started: Promise<TensorFlow> | undefined;

/** The native library if it is installed, and else WebAssembly, which uses one thread. */
export const loadTensorFlow = (options: TensorFlowOptions): Promise<TensorFlow> => (started ??= start(options));
