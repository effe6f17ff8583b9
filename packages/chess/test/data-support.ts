import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Random } from '@ign-train/core/internal';
import { repository, scratch } from 'test-support';
import {
  ChessFiles,
  START_FEN,
  listMoves,
  loadRow,
  makeFen,
  makeUciMove,
  parseFen,
  type ChessBlock,
} from '../src/index.js';
import { NO_RESULT, chess960Fen, writeChessFile, type ChessReadOptions, PositionAppender } from '../src/internal.js';

export const VALIDATION = join(repository, 'examples/data/validation.binpack');

export function file(name: string, content: string | Uint8Array): string {
  const path = join(scratch(), name);
  writeFileSync(path, content);
  return path;
}

export const rowsOf = (block: ChessBlock) =>
  Array.from({ length: block.rows }, (_, row) => ({
    fen: makeFen(loadRow(block, row)),
    move: makeUciMove(block.columns.move[row]),
    score: block.columns.score[row],
    result: block.columns.flags[row] & NO_RESULT ? null : block.columns.result[row],
    ply: block.columns.ply[row],
    game: block.columns.game[row],
  }));

export async function read(path: string, options: ChessReadOptions = {}) {
  const warnings: string[] = [];
  const input = new ChessFiles([path], { ...options, onWarning: (message) => warnings.push(message) });
  const rows = [];
  for await (const block of input) rows.push(...rowsOf(block));
  return { rows, warnings, games: input.games, ...input.files[0] };
}

export async function write(name: string, blocks: AsyncIterable<ChessBlock> | ChessBlock, format?: string) {
  const path = join(scratch(), name);
  await writeChessFile(
    path,
    'rows' in blocks
      ? (async function* () {
          yield blocks;
        })()
      : blocks,
    { format },
  );
  return { path, bytes: readFileSync(path) };
}

/** Random legal games with scores over the whole 16-bit range. */
export function randomGames(seed: number, games: number, chess960 = false): ChessBlock {
  const random = new Random(seed);
  const out = new PositionAppender();
  for (let game = 0; game < games; game++) {
    const board = parseFen(chess960 ? chess960Fen(random.below(960), random.below(960)) : START_FEN);
    let result = random.below(3) - 1;
    for (let moves; (moves = listMoves(board)).length > 0 && board.ply < 120; result = -result) {
      const special = moves.filter((move) => move >= 1 << 14);
      const choices = special.length > 0 && random.below(2) ? special : moves;
      const move = choices[random.below(choices.length)];
      out.add(
        board,
        move,
        random.below(8) ? random.below(400) - 200 : random.below(64001) - 32000,
        result,
        board.ply,
        game,
      );
      board.play(move);
    }
  }
  return out.take();
}
