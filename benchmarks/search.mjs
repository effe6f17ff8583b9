// The search's speed with nets, against the handcrafted evaluation. Run after `npm run build`, with net files as arguments.
import { START_FEN, parseFen } from '../packages/chess/dist/index.js';
import { HandcraftedEvaluator, Searcher } from '../packages/chess/dist/index.js';
import { createNetEvaluator } from '../packages/nnue/dist/index.js';
import { chooseBackend } from '../packages/kernels/dist/internal.js';
import { loadNnueNet } from '../packages/nnue/dist/index.js';

const positions = [
  START_FEN,
  'r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1',
  'r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - - 0 10',
  '8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1',
].map((fen) => parseFen(fen));

const entries = [{ name: 'handcrafted', evaluator: new HandcraftedEvaluator() }];
for (const path of process.argv.slice(2)) {
  const net = await loadNnueNet(path);
  entries.push({ name: `${net.arch} (${chooseBackend()})`, evaluator: createNetEvaluator(net) });
}
const runs = entries.map(({ name, evaluator }) => ({ name, searcher: new Searcher(evaluator), rates: [] }));

// The evaluations take turns, so that a busy spell of the machine falls on all of them.
for (let round = 0; round < 7; round++) {
  for (const { searcher, rates } of runs) {
    searcher.newGame();
    const before = process.cpuUsage();
    const nodes = positions.reduce((sum, board) => sum + searcher.analyse(board, { nodes: 100_000 }).nodes, 0);
    const { user, system } = process.cpuUsage(before);
    rates.push((1000 * nodes) / (user + system));
  }
}
const median = ({ rates }) => rates.toSorted((a, b) => a - b)[rates.length >> 1];
for (const run of runs) {
  const ratio = (median(run) / median(runs[0])).toFixed(2);
  console.log(`${run.name}: ${median(run).toFixed(0)} thousand nodes a CPU second, ratio ${ratio}`);
}
