import { Network, type ModelFile, type Runtime } from './net/network.js';
import { loadOptional } from './optional.js';

/** Call it on the main thread before a worker does, as a worker cannot set the process's environment. */
export function loadOnnxRuntime(): Runtime {
  // The library's Linux build reports to its makers unless this is set when it loads.
  process.env.ORT_DISABLE_TELEMETRY = '1';
  const install = 'ONNXRUNTIME_NODE_INSTALL=skip npm install onnxruntime-node@1.31.1';
  return { ort: loadOptional('onnxruntime-node', 'playing with a zero net', install), afterBatch: setImmediate };
}

export const openNetwork = async (file: ModelFile): Promise<Network> => Network.open(file, loadOnnxRuntime());
