// The books that evaluations are tuned on: a FEN, White's result and White's score, as in `FEN [1.0] 31`.
import { quote } from '@ign-train/base/internal';
import { firstLines } from '@ign-train/core/internal';
import { parseFen } from '../board/fen.js';
import { NO_MOVE } from '../board/types.js';
import { POSITION, startsWithFen } from './epd.js';
import type { Reader } from './format.js';
import { labelColumns, resultReader, schemeOf, scoreReader, shareOf, valuesOf } from './label-columns.js';
import { readLineRecords, refuse } from './text.js';

const FEN_FIELDS = 4;

/** A comma between two digits is a decimal comma: with commas between its columns, a file is CSV. */
const cellsOf = (text: string): string[] =>
  text.replace(/ (#|\/\/) .*/, '').match(/\[[^\]]*\]|(?:[^\s;|:",[]|(?<=\d),(?=\d))+/g) ?? [];

/** A result in brackets with nothing after it is left to EPD. */
export const looksLikeTuning = (head: Buffer): boolean =>
  firstLines(head).some(
    (line) =>
      startsWithFen(line) &&
      /^[:| ]*((\[[^\]]*\]|1-0|0-1|1\/2-1\/2)[ ;,|:]*)?"?[+-]?[\d.,]+(?![^ ;"])/.test(POSITION.exec(line)?.[4] ?? ''),
  );

export const readTuning: Reader = (reading) =>
  readLineRecords(reading, (sample) => {
    const rows = sample.map(({ text }) => cellsOf(text));
    const width = rows.map(({ length }) => length).sort((a, b) => a - b)[rows.length >> 1];
    const isCounter = (column: number): boolean => shareOf(valuesOf(rows, column), (cell) => /^\d+$/.test(cell)) > 0.9;
    const hasCounters = width > FEN_FIELDS + 2 && isCounter(FEN_FIELDS) && isCounter(FEN_FIELDS + 1);
    const first = FEN_FIELDS + (hasCounters ? 2 : 0);
    const after = Array.from({ length: Math.max(...rows.map(({ length }) => length)) - first }, (_, n) => first + n);
    const { result = -1, numbers } = labelColumns(rows, after);
    const [score = -1] = numbers;
    const readResult = resultReader(reading, schemeOf(valuesOf(rows, result)) ?? 'points', 'white');
    const readScore = scoreReader(reading, valuesOf(rows, score), 'white');

    return ({ text, line }) => {
      const cells = cellsOf(text);
      if (cells.length <= Math.max(first - 1, Math.min(result, score)))
        refuse(`${quote(text)} has fewer columns than the first lines`);
      const board = parseFen(cells.slice(0, first).join(' '), reading.board);
      const unread = cells.find((cell, at) => at >= first && at !== result && at !== score && /\d/.test(cell));
      if (unread) reading.unreadLabel(unread, line);
      reading.out.add(
        board,
        NO_MOVE,
        readScore(cells[score]),
        readResult(cells[result]),
        hasCounters ? board.ply : undefined,
      );
    };
  });
