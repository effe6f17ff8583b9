// Takes a fresh clone to a built one with nothing but Node and npm. Quick when there is nothing to do.
import { spawnSync } from 'node:child_process';

function run(command) {
  // Standard output is kept for the results of the command that follows the set-up.
  const { status } = spawnSync(command, { shell: true, stdio: ['ignore', 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
}

// --light leaves out TensorFlow.js and ONNX Runtime, which only zero nets need.
const filter = process.argv.includes('--light') ? ' --filter "!ign-train-runtimes"' : '';
run(`npx -y pnpm@10.34.10 install --frozen-lockfile --reporter=append-only --loglevel=warn${filter}`);
run('node scripts/build.mjs');
