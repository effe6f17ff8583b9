// Positions a CPU second for importing text and for converting to bullet's records, as whole commands.
//   node benchmarks/formats.mjs [--positions N] [--threads N] [--only NAME] [--against OTHER/packages/cli/dist/bin.js]
// Run after `npm run build`. The texts are the example games, repeated as often as it takes.
import { spawnSync } from 'node:child_process';
import { appendFileSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { ChessFiles, loadRow, makeFen, makeSan, makeUciMove } from '../packages/chess/dist/index.js';

const text = { type: 'string' };
const { values } = parseArgs({ options: { positions: text, threads: text, only: text, against: text } });
const positions = Number(values.positions ?? 2e6);
const own = fileURLToPath(new URL('../packages/cli/dist/bin.js', import.meta.url));
const games = fileURLToPath(new URL('../examples/data/validation.binpack', import.meta.url));
const folder = mkdtempSync(join(tmpdir(), 'ign-formats-'));

const texts = { plain: [], csv: [], pgn: [] };
for await (const block of new ChessFiles([games])) {
  const { move, score, result, ply, game } = block.columns;
  for (let row = 0; row < block.rows; row++) {
    const board = loadRow(block, row);
    const fen = makeFen(board);
    const outcome = ['0-1', '1/2-1/2', '1-0'][1 + result[row] * (1 - 2 * board.side)];
    const hasScore = Math.abs(score[row]) < 10000;
    const labels = `score ${score[row]}\nply ${ply[row]}\nresult ${result[row]}`;
    texts.plain.push(`fen ${fen}\nmove ${makeUciMove(move[row])}\n${labels}\ne\n`);
    texts.csv.push(`${fen},${hasScore ? score[row] : ''},${result[row] + 1}\n`);
    const tags = `[Event "?"]\n[White "A"]\n[Black "B"]\n[Result "${outcome}"]\n[FEN "${fen}"]\n\n`;
    const pawns = `${score[row] > 0 ? '+' : ''}${(score[row] / 100).toFixed(2)}`;
    texts.pgn.push(
      (game[row] === game[row - 1] ? '' : tags) +
        (board.side === 0 ? `${board.fullmove}. ` : '') +
        `${makeSan(board, move[row])} {${hasScore ? `${pawns}/5 ` : ''}0.012s}` +
        (game[row] === game[row + 1] ? (row % 3 ? ' ' : '\n') : ` ${outcome}\n\n`),
    );
  }
}
const rows = texts.plain.length;

const REPORT = 'process.on("exit", () => console.error(JSON.stringify(process.cpuUsage())))';

function timed(command, args) {
  const start = performance.now();
  const { status, stderr } = spawnSync(process.execPath, [
    '--import',
    `data:text/javascript,${REPORT}`,
    command,
    ...args,
  ]);
  if (status !== 0) throw new Error(String(stderr));
  const { user, system } = JSON.parse(String(stderr).trim().split('\n').at(-1));
  return { cpu: (user + system) / 1e6, wall: (performance.now() - start) / 1000 };
}

function measure(name, extension, content, wanted, argsFor) {
  if (values.only && !name.includes(values.only)) return;
  const input = join(folder, `games.${extension}`);
  const copies = Math.ceil(wanted / rows);
  for (let copy = 0; copy < copies; copy++) appendFileSync(input, content);
  const run = (command, more) => {
    const output = join(folder, 'out');
    const seconds = timed(command, [...argsFor(input, output), ...more]);
    rmSync(output, { recursive: true });
    return seconds;
  };
  const { cpu, wall } = run(own, values.threads ? ['--threads', values.threads] : []);
  const rate = (seconds) => `${Math.round((copies * rows) / seconds / 1000)}k`.padStart(7);
  const ratio = values.against ? `, ${(run(values.against, []).cpu / cpu).toFixed(1)} times the other's` : '';
  console.log(`${name.padEnd(18)} ${rate(wall)} a second, ${rate(cpu)} a CPU second${ratio}`);
  rmSync(input);
}

try {
  for (const [format, parts] of Object.entries(texts))
    measure(`import ${format}`, format, parts.join(''), positions, (from, to) => ['data', 'import', from, '--out', to]);
  const toBullet = (from, to) => ['data', 'convert', from, to, '--to', 'bullet'];
  measure('convert to bullet', 'binpack', readFileSync(games), 5 * positions, toBullet);
} finally {
  rmSync(folder, { recursive: true });
}
