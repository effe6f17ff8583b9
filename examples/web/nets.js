// Each kind of net as an opponent: its game, what it thinks of a position, and its search.
import { makeUciMove } from '@ign-train/chess/web';
import { createNetEvaluator, readNnueNet, Searcher } from '@ign-train/nnue/web';
import * as reversi from '@ign-train/reversi/web';
import { readZeroNet } from '@ign-train/zero/web';
import wasm from 'onnxruntime-web/ort-wasm-simd-threaded.wasm';
import { parse } from 'yaml';
import { Chess, nameOf, Reversi } from './games.js';

const MOVE_TIME_MS = 300;
const SIMULATIONS = 400;

const scoreText = ({ unit, value }) => (unit === 'mate' ? `mate in ${value}` : `${value} centipawns`);
const percent = (share) => `${(100 * share).toFixed(1)}%`;

async function nnueOpponent(bytes, name, description) {
  const net = await readNnueNet(bytes, description, name);
  const searcher = new Searcher(createNetEvaluator(net));
  return {
    Game: Chess,
    value: ({ position }) => `${net.value(position)} ${net.unit}`,
    search({ board }) {
      const { line, score, depth, nodes } = searcher.analyse(board, { moveTimeMs: MOVE_TIME_MS });
      const moves = line.map((move) => makeUciMove(move));
      return {
        move: moves[0],
        text: `${scoreText(score)} at depth ${depth}, after ${nodes} nodes: ${moves.join(' ')}`,
      };
    },
  };
}

async function zeroOpponent(bytes, name) {
  const ort = await import('onnxruntime-web/wasm');
  ort.env.wasm.wasmPaths = { wasm: new URL(wasm, import.meta.url).href };
  ort.env.wasm.numThreads = 1;
  const net = await readZeroNet(bytes, ort, name);
  return {
    Game: Chess,
    async value({ position }) {
      const { raw, moves } = await net.analyse(position);
      const liked = moves.slice(0, 3).map(({ move, prior }) => `${move} ${percent(prior)}`);
      return `${raw} ${net.unit}; it likes ${liked.join(', ')}`;
    },
    async search({ position }) {
      const { search, moves } = await net.analyse(position, { nodes: SIMULATIONS });
      const rows = moves.slice(0, 8).map(({ move, prior, visits }) => [move, percent(prior), visits]);
      return {
        move: search.line[0],
        text: `${scoreText(search.score)} after ${search.simulations} simulations: ${search.line.join(' ')}`,
        table: [['Move', 'Prior', 'Visits'], ...rows],
      };
    },
  };
}

function reversiOpponent(bytes, name) {
  const net = reversi.PatternNet.parse(bytes, name);
  const searcher = new reversi.Searcher(net);
  return {
    Game: Reversi,
    value: ({ board }) => `${net.discs(board).toFixed(2)} discs`,
    search({ board }) {
      const { move, score } = searcher.search(board, { moveTime: MOVE_TIME_MS, solve: 10 });
      return {
        move: nameOf(move),
        text: `${score.toFixed(1)} discs at depth ${searcher.depthReached}: ${nameOf(move)}`,
      };
    },
  };
}

/** `files` are a net, and perhaps its description. */
export async function openOpponent(files) {
  const isDescription = ({ name }) => /\.(ya?ml|json)$/i.test(name);
  const file = files.find((one) => !isDescription(one));
  if (!file) throw new Error('Give the net together with its description.');
  const bytes = new Uint8Array(await file.arrayBuffer());
  if (/\.onnx$/i.test(file.name)) return zeroOpponent(bytes, file.name);
  if (/\.dat$/i.test(file.name)) return reversiOpponent(bytes, file.name);
  const description = files.find((one) => isDescription(one) && !one.name.endsWith('.sigstore.json'));
  return nnueOpponent(bytes, file.name, description && parse(await description.text()));
}
