// Takes a fresh clone to a built one with nothing but Node and npm. Quick when there is nothing to do.
import { installWorkspace } from './install-workspace.mjs';

try {
  // --light leaves out TensorFlow.js and ONNX Runtime, which only zero nets need.
  installWorkspace(process.argv.includes('--light') ? '--filter "!ign-train-runtimes"' : '');
} catch (error) {
  console.error(`error: ${error.message}`);
  process.exitCode = 1;
}
