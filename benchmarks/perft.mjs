// Perft against chessops, both counting leaves in bulk. Run after `npm run build`.
import * as chessops from '../packages/chess/node_modules/chessops/dist/esm/index.js';
import { START_FEN, parseFen } from '../packages/chess/dist/index.js';
import { perft } from '../packages/chess/dist/internal.js';

const cases = [
  [START_FEN, 5],
  ['r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1', 4],
  ['8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1', 6],
];
const ours = (fen, depth) => perft(parseFen(fen), depth);
const theirs = (fen, depth) =>
  chessops.debug.perft(chessops.Chess.fromSetup(chessops.fen.parseFen(fen).unwrap()).unwrap(), depth);

function measure(count) {
  for (const [fen, depth] of cases) count(fen, depth - 1);
  const before = process.cpuUsage();
  const nodes = cases.reduce((sum, [fen, depth]) => sum + count(fen, depth), 0);
  const { user, system } = process.cpuUsage(before);
  return { nodes, rate: nodes / (user + system) };
}

const [a, b] = [measure(ours), measure(theirs)];
if (a.nodes !== b.nodes) throw new Error(`${a.nodes} nodes against ${b.nodes}`);
console.log(`million nodes a CPU second: ign-train ${a.rate.toFixed(1)}, chessops ${b.rate.toFixed(1)}`);
console.log(`ratio ${(a.rate / b.rate).toFixed(1)}`);
