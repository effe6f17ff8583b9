// What the text formats share.
import { IgnError } from '@ign-train/base';
import { quote } from '@ign-train/base/internal';
import { isComment, linesOf, withoutTitle, type Line, type RecordFinder } from '@ign-train/core/internal';
import { Board } from '../board/board.js';
import { parseSan } from '../board/san.js';
import { parseUciMove } from '../board/uci-move.js';
import { loadRow, type ChessBlock } from '../data/columns.js';
import { causeOf, type Reading, type TextFormat } from './format.js';

/** So many of a file's first records decide how it is read. */
export const SAMPLE_ROWS = 5000;

const [PLUS, MINUS, ZERO] = [...'+-0'].map((letter) => letter.charCodeAt(0));

export function refuse(cause: string): never {
  throw new IgnError('BAD_RECORD', cause);
}

/** Up to nine digits, perhaps with a sign; or NaN. It is several times as quick as a pattern and `Number`. */
export function plainInteger(text: string): number {
  const first = text.charCodeAt(0);
  const start = first === MINUS || first === PLUS ? 1 : 0;
  let value = text.length > start && text.length - start <= 9 ? 0 : NaN;
  for (let at = start; at < text.length && value >= 0; at++) {
    const digit = text.charCodeAt(at) - ZERO;
    value = digit >= 0 && digit <= 9 ? 10 * value + digit : NaN;
  }
  return first === MINUS ? 0 - value : value;
}

export function parseInteger(name: string, text: string, min = -32768, max = 32767): number {
  let value = plainInteger(text);
  if (Number.isNaN(value) && /^[+-]?\d+(\.0+)?$/.test(text)) value = Number(text);
  return value >= min && value <= max
    ? value | 0
    : refuse(`the ${name} ${quote(text)} is not a whole number from ${min} to ${max}`);
}

/** In algebraic notation, or as in UCI. */
export const parseMove = (board: Board, text: string): number =>
  parseSan(board, text) || parseUciMove(board, text) || refuse(`the move ${quote(text)} is illegal or ambiguous`);

/** With a decimal point or a decimal comma. */
export const decimal = (text: string): number => Number(text.includes(',') ? text.replace(',', '.') : text);

/** Kept clear of the scores of mates. */
export const centipawns = (value: number): number => Math.max(-31000, Math.min(31000, Math.round(value))) | 0;

/** White's result from `1-0`, `1/2-1/2` or `0-1`. A `½` or a dash that was saved as Latin-1 comes as U+FFFD. */
export function gameResult(text: string): number | undefined {
  if (/^1 ?[-:\ufffd] ?0$/.test(text)) return 1;
  if (/^0 ?[-:\ufffd] ?1$/.test(text)) return -1;
  return /^(1\/2|0[.,]5|½|\ufffd) ?[-:\ufffd] ?\1$/.test(text) ? 0 : undefined;
}

/** White's result from its points (`1.0`, `0.5`, `1/2`, `0`), or else as `gameResult` reads it. */
export function pointsResult(text: string): number | undefined {
  if (/^(0?[.,]50*|1\/2|½)$/.test(text)) return 0;
  return /^[01]([.,]0*)?$/.test(text) ? 2 * Number(text[0]) - 1 : gameResult(text);
}

/** Loose enough to take in a damaged FEN, which must be refused and not taken for a title. */
export const holdsFen = (text: string): boolean => /\/(?:[1-8pnbrqk]{1,16}\/){2}/i.test(text);

/** It looks back from the end, to spare a search from the start. */
const COUNTERS = /(?<= \d{1,5} {1,9}\d{1,5} {0,9})/y;

export function hasCounters(fen: string): boolean {
  COUNTERS.lastIndex = fen.length;
  return COUNTERS.test(fen);
}

/** The lines of one position stay together, as they may be the lines of one search. */
export const lastPosition: RecordFinder = (text, first) => {
  const lineBefore = (end: number): number => text.lastIndexOf('\n', end - 2) + 1;
  const board = /(?:\w{1,8}\/){7}\w{1,8} [wb]/i.exec(text.slice(lineBefore(text.length)))?.[0];
  let end = text.length;
  while (board && end > first && text.slice(lineBefore(end), end).includes(board)) end = lineBefore(end);
  return end > first ? end : text.length;
};

/**
 * A format that has a record with a FEN on each line. `parserFor` sees the first records, which may settle what one
 * alone leaves open, and gives the function that adds a row or throws.
 */
export function eachLine(
  parserFor: (reading: Reading, sample: Line[]) => (line: Line) => void,
  isOtherRecord?: (text: string) => boolean,
): TextFormat {
  const isRecord = (text: string): boolean => holdsFen(text) || isOtherRecord?.(text) === true;
  const uncommented = (lines: Line[]): Line[] => lines.filter(({ text }) => !isComment(text));
  return {
    lastRecord: lastPosition,
    parser(reading, start) {
      const first = uncommented(withoutTitle(linesOf(start), isRecord, reading.findings));
      const sample = first.slice(0, SAMPLE_ROWS).filter(({ text }) => isRecord(text));
      const parse =
        sample.length > 0 ? parserFor(reading, sample) : ({ text }: Line) => refuse(`${quote(text)} holds no FEN`);
      return (chunk) => {
        for (const line of chunk === start ? first : uncommented(linesOf(chunk))) {
          try {
            if (line.text.includes('\0')) refuse('the line holds zero bytes');
            parse(line);
          } catch (error) {
            reading.bad(line, causeOf(error));
          }
        }
      };
    },
  };
}

export function encodeLines(
  block: ChessBlock,
  rows: Uint32Array,
  format: (board: Board, columns: ChessBlock['columns'], row: number) => string,
): Uint8Array {
  const board = new Board();
  const parts: Buffer[] = [];
  let text = '';
  for (const [count, row] of rows.entries()) {
    text += format(loadRow(block, row, board), block.columns, row);
    // Short strings die young, which keeps the collector cheap.
    if (count % 1024 === 1023 || count === rows.length - 1) {
      parts.push(Buffer.from(text, 'latin1'));
      text = '';
    }
  }
  return Buffer.concat(parts);
}
