// What the text formats share.
import { IgnError } from '@ign-train/base';
import { Board } from '../board/board.js';
import { quote } from '../board/fen.js';
import { loadRow, type ChessBlock } from '../data/columns.js';
import { causeOf, type Reading } from './format.js';
import { isComment, readLines } from './lines.js';

export function refuse(cause: string): never {
  throw new IgnError('BAD_RECORD', cause);
}

export function parseInteger(name: string, text: string, min = -32768, max = 32767): number {
  const value = /^[+-]?\d+(\.0+)?$/.test(text) ? Number(text) : NaN;
  return value >= min && value <= max
    ? value | 0
    : refuse(`the ${name} ${quote(text)} is not a whole number from ${min} to ${max}`);
}

/** White's result from `1-0`, `1/2-1/2` or `0-1`. */
export const gameResult = (text: string): number | undefined =>
  text === '1-0' ? 1 : text === '0-1' ? -1 : text === '1/2-1/2' || text === '½-½' ? 0 : undefined;

/** White's result from its points (`1.0`, `0.5`, `1/2`, `0`), or else as `gameResult` reads it. */
export function pointsResult(text: string): number | undefined {
  if (/^(0?\.50*|1\/2)$/.test(text)) return 0;
  return /^[01](\.0+)?$/.test(text) ? 2 * Number(text) - 1 : gameResult(text);
}

/** White's result as the side to move's. */
export const resultFor = (side: number, result: number | undefined): number | undefined =>
  result && side === 1 ? -result : result;

/** Reads a format that has a record on each line. `parse` adds a row or throws. */
export async function* readLineRecords(reading: Reading, parse: (text: string) => void): AsyncGenerator<undefined> {
  for await (const lines of readLines(reading)) {
    for (const line of lines) {
      try {
        if (line.text.includes('\0')) refuse('the line holds zero bytes');
        if (!isComment(line.text)) parse(line.text);
      } catch (error) {
        reading.bad(line, causeOf(error));
      }
    }
    yield;
  }
}

export async function* writeRows(
  blocks: AsyncIterable<ChessBlock>,
  format: (board: Board, columns: ChessBlock['columns'], row: number) => string,
): AsyncGenerator<string> {
  const board = new Board();
  for await (const block of blocks) {
    let text = '';
    for (let row = 0; row < block.rows; row++) {
      text += format(loadRow(block, row, board), block.columns, row);
      // Short strings die young, which keeps the collector cheap.
      if (row % 1024 === 1023 || row === block.rows - 1) {
        yield text;
        text = '';
      }
    }
  }
}
