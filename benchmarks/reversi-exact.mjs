// The mean absolute error of eval.dat files on OBF files of exactly valued positions, whole and with the linear part alone.
// Usage: node benchmarks/reversi-exact.mjs FILE.obf... NET.dat...
import { readFileSync } from 'node:fs';
import { EvalFile } from '../packages/fm/dist/index.js';
import { Board } from '../packages/reversi/dist/index.js';

const paths = process.argv.slice(2);
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

function readProblems(path) {
  const lines = readFileSync(path, 'utf8')
    .split('\n')
    .filter((line) => line.includes(':'));
  return lines.map((line) => ({
    board: Board.parse(line),
    value: Math.max(...line.match(/(?<=:)[+-]?\d+/g).map(Number)),
  }));
}

const files = paths.filter((path) => path.endsWith('.obf')).map(readProblems);
console.log('discs for each file, then their mean');
for (const path of paths.filter((path) => !path.endsWith('.obf'))) {
  const net = await EvalFile.read(path);
  for (const part of net.width ? ['raw', 'linear'] : ['raw']) {
    const errors = files.map((problems) =>
      mean(problems.map(({ board, value }) => Math.abs(net[part](board) / 128 - value))),
    );
    console.log(
      ...[...errors, mean(errors)].map((error) => error.toFixed(2)),
      path,
      part === 'raw' ? '' : 'linear part',
    );
  }
}
