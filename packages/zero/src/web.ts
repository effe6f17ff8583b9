// What runs in a browser: nothing here may import a module of Node.
import { ZeroNet } from './net/net.js';
import { Network } from './net/network.js';

export { POLICY_MOVES } from './encoding.js';
export { inputsOf, policyIndex } from './model-ports.js';
export type { MoveOpinion, Opinion, OpinionOptions } from './net/opinion.js';
export type { ZeroNet };

/** Reads an ONNX file's bytes. `ort` is the module `onnxruntime-web`. */
export function readZeroNet(bytes: Uint8Array, ort: unknown, name = 'the net'): Promise<ZeroNet> {
  return ZeroNet.read(bytes, name, (file) => Network.open(file, { ort, afterBatch: (run) => queueMicrotask(run) }));
}
