// The root-mean-square error of eval.dat files against the final disc difference, on every position of a data set.
// Usage: node benchmarks/reversi-error.mjs DATA_SET NET...
import { openDataSet } from '../packages/cli/dist/index.js';
import { EvalFile } from '../packages/fm/dist/index.js';
import { boardAt } from '../packages/reversi/dist/internal.js';

const [folder, ...paths] = process.argv.slice(2);
const nets = await Promise.all(paths.map((path) => EvalFile.read(path)));
const models = [() => 0, ...nets.map((net) => (board) => net.raw(board) / 128)];
// For each model: all plies, then each ten.
const sums = models.map(() => Array(7).fill(0));
const counts = Array(7).fill(0);

for await (const block of await openDataSet(folder)) {
  for (let row = 0; row < block.rows; row++) {
    const board = boardAt(block, row);
    const squares = models.map((model) => (model(board) - block.columns.result[row]) ** 2);
    for (const column of [0, 1 + Math.min(5, Math.floor(board.ply / 10))]) {
      counts[column]++;
      squares.forEach((square, model) => (sums[model][column] += square));
    }
  }
}

console.log(`${counts[0]} positions; discs at all plies, then at plies 0-9, 10-19 and so on`);
for (const [model, name] of ['always 0', ...paths].entries()) {
  console.log(...sums[model].map((sum, column) => Math.sqrt(sum / counts[column]).toFixed(3)), name);
}
