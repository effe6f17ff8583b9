// The books that evaluations are tuned on: a FEN, White's result and White's score, as in `FEN [1.0] 31`.
import { firstLines } from '@ign-train/core/internal';
import { POSITION, startsWithFen } from './epd.js';
import { shareOf, valuesOf } from './label-columns.js';
import { rowReader } from './table.js';
import { eachLine } from './text.js';

const FEN_FIELDS = 4;

/** A comma between two digits is a decimal comma: with commas between its columns, a file is CSV. */
const wordsOf = (text: string): string[] =>
  text.replace(/ (#|\/\/) .*/, '').match(/\[[^[\]]*\]|(?:[^\s;|:",[]|(?<=\d),(?=\d))+/g) ?? [];

/** A result in brackets with nothing after it is left to EPD. */
export const looksLikeTuning = (head: Buffer): boolean =>
  firstLines(head).some(
    (line) =>
      startsWithFen(line) &&
      /^[:| ]*((\[[^\]]*\]|1-0|0-1|1\/2-1\/2)[ ;,|:]*)?"?[+-]?[\d.,]+(?![^ ;"])/.test(POSITION.exec(line)?.[4] ?? ''),
  );

export const tuning = eachLine((reading, sample) => {
  const lines = sample.map(({ text }) => wordsOf(text));
  const width = lines.map(({ length }) => length).sort((a, b) => a - b)[lines.length >> 1];
  const isCounter = (column: number): boolean => shareOf(valuesOf(lines, column), (word) => /^\d+$/.test(word)) > 0.9;
  const hasCounters = width > FEN_FIELDS + 2 && isCounter(FEN_FIELDS) && isCounter(FEN_FIELDS + 1);
  const fields = FEN_FIELDS + (hasCounters ? 2 : 0);
  const cellsOf = (words: string[]): string[] => [words.slice(0, fields).join(' '), ...words.slice(fields)];
  const addRow = rowReader(reading, { rows: lines.map(cellsOf), fen: 0 }, 'white');
  return ({ text, line }) => {
    const words = wordsOf(text);
    const unread = words.slice(width).find((word) => /\d/.test(word));
    if (unread) reading.unreadLabel(unread, line);
    addRow(cellsOf(words));
  };
});
