// Lichess's evaluations: a JSON object on each line, with a FEN and searches of several depths. Scores are White's.
import { quote } from '@ign-train/base/internal';
import { firstLines } from '@ign-train/core/internal';
import { parseFen } from '../board/fen.js';
import { NO_MOVE } from '../board/types.js';
import { NO_SCORE } from '../data/columns.js';
import type { Reading } from './format.js';
import { mateFor, scoreFor, type View } from './sides.js';
import { parseColumns, refuseTable } from './table-columns.js';
import { rowReader } from './table.js';
import { centipawns, eachLine, hasCounters, parseInteger, parseMove, refuse } from './text.js';

/** A record, one of its searches, or one of a search's lines. Exports and Lichess's API leave out the outer levels. */
interface Entry {
  fen?: unknown;
  evals?: unknown;
  depth?: unknown;
  pvs?: unknown;
  cp?: unknown;
  mate?: unknown;
  line?: unknown;
  moves?: unknown;
}

function entryIn(text: string): Entry | undefined {
  try {
    return Object(JSON.parse(text.replace(/,$/, '')));
  } catch {
    return undefined;
  }
}

const textOf = (value: unknown): string =>
  Array.isArray(value) ? textOf(value[0]) : typeof value === 'object' ? '' : String(value ?? '');

const entriesIn = (list: unknown, otherwise: Entry): Entry[] => (Array.isArray(list) ? list.map(Object) : [otherwise]);

function scoreOf(reading: Reading, { cp, mate }: Entry): number {
  const { side } = reading.board;
  const view = reading.viewOf('scores', 'white');
  if (mate !== undefined && mate !== null) {
    const moves = parseInteger('mate distance', textOf(mate), -500, 500);
    return mateFor(side, moves === 0 ? scoreFor(side, -1, view) > 0 : moves > 0, Math.abs(moves), view);
  }
  if (cp === undefined || cp === null) return NO_SCORE;
  return scoreFor(side, centipawns(parseInteger('score', textOf(cp), -1e6, 1e6)), view);
}

export const looksLikeLichessEvals = (head: Buffer): boolean =>
  firstLines(head).some((line) => /"fen" *: *"/.test(line));

function requireKnown(reading: Reading, record: Entry): void {
  const unread = Object.keys(record).find((key) => /score|eval(?!s$)|value|result|outcome|wdl|winner/i.test(key));
  if (unread) refuseTable(reading, `the key ${quote(unread)} may hold a label, and is of no known kind`);
  if (typeof record.fen !== 'string') refuse('the object has no "fen"');
}

function addEvaluation(reading: Reading, record: Entry): void {
  const board = parseFen(textOf(record.fen), reading.board);
  const [deepest = {}] = entriesIn(record.evals, record).sort(
    (a, b) => Number(textOf(b.depth)) - Number(textOf(a.depth)),
  );
  const [best = {}] = entriesIn(deepest.pvs, deepest);
  const [move] = textOf(best.line ?? best.moves)
    .trim()
    .split(' ', 1);
  const ply = hasCounters(textOf(record.fen)) ? board.ply : undefined;
  reading.out.add(board, move ? parseMove(board, move) : NO_MOVE, scoreOf(reading, best), undefined, ply);
}

function asTable(reading: Reading, sample: Entry[], header: string[], usual?: View): (record: Entry) => void {
  const cellsOf = (record: Entry): string[] => header.map((key) => textOf(record[key as keyof Entry]));
  const addRow = rowReader(reading, { header, rows: sample.map(cellsOf), fen: 0 }, usual);
  return (record) => addRow(cellsOf(record));
}

function recordReader(reading: Reading, sample: Entry[]): (record: Entry) => void {
  const { columns } = reading.asked;
  if (columns !== undefined) {
    const keys = [...new Set(['fen', ...parseColumns(columns).map(({ column }) => column)])];
    const missing = keys.find((key) => !sample.some((record) => key in record));
    if (missing) refuseTable(reading, `there is no key ${quote(missing)}`);
    return asTable(reading, sample, keys);
  }
  // An export has an object for each line of a search.
  const isExport = sample.length > 0 && sample.every(({ evals, pvs, line }) => !evals && !pvs && line);
  const addLine = isExport ? asTable(reading, sample, ['fen', 'line', 'depth', 'cp', 'mate'], 'white') : undefined;
  return (record) => {
    requireKnown(reading, record);
    if (addLine) addLine(record);
    else addEvaluation(reading, record);
  };
}

export const lichessEvals = eachLine((reading, lines) => {
  const sample = lines.flatMap(({ text }) => entryIn(text) ?? []);
  const add = recordReader(reading, sample);
  return ({ text }) => {
    if (text !== ']') add(entryIn(text) ?? refuse(`${quote(text)} is not JSON; each line must hold one whole object`));
  };
});
