// A UCI engine that has a net built in, as Tarnished has: it scales and normalises by material, and searches one ply.
import { readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { listMoves, makeFen, makeUciMove, parseFen, parseUciMove } from '../../../chess/dist/index.js';
import { NnueNet } from '../../../nnue/dist/internal.js';

const { path, arch, printsRaw = true, hasSwitch } = JSON.parse(process.argv[2]);
const net = NnueNet.read(readFileSync(path), path, arch);
const WORTH = [1, 3, 3, 5, 9, 0, 0, 0];
let board;
let normalises = true;

function go() {
  const material = board.squares.reduce((sum, piece) => sum + WORTH[piece & 7], 0);
  const scored = listMoves(board).map((move) => {
    board.make(move);
    const score = -Math.trunc((net.value(makeFen(board)) * (200 + material)) / 240);
    board.unmake();
    return { move, score };
  });
  const { move, score } = scored.reduce((best, one) => (one.score > best.score ? one : best));
  const printed = normalises ? Math.round((100 * score) / (300 - material)) : score;
  console.log(`info depth 1 score cp ${printed}\nbestmove ${makeUciMove(move)}`);
}

for await (const line of createInterface({ input: process.stdin })) {
  const [command, ...words] = line.split(' ');
  if (command === 'uci') {
    console.log('id name Netted 1.0\noption name UCI_ShowWDL type check default false');
    if (hasSwitch) console.log('option name NormalizeEval type check default true');
    console.log('option name Style type combo default Solid var Solid var Risky Play\nuciok');
  } else if (command === 'isready') console.log('readyok');
  else if (command === 'setoption' && words[1] === 'NormalizeEval') normalises = words[3] === 'true';
  else if (command === 'position') {
    board = parseFen(words.slice(1, 7).join(' '));
    for (const move of words.slice(8)) board.play(parseUciMove(board, move));
  } else if (command === 'go') go();
  else if (command === 'eval' && printsRaw) console.log(`Raw: ${net.value(makeFen(board))}`);
  else if (command === 'quit') process.exit();
}
