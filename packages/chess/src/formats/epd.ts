// EPD, and lists of FENs. Read are the operations bm and sm (move), ce and dm (score), hmvc and fmvn (counters), and
// White's result in a comment such as c9 "1-0" or c2 "1.000", or in brackets such as [0.5].
import { quote } from '@ign-train/base/internal';
import { firstLines, type Line } from '@ign-train/core/internal';
import { makeFen, parseFen, START_FEN } from '../board/fen.js';
import { NO_MOVE } from '../board/types.js';
import { NO_SCORE } from '../data/columns.js';
import type { Reading } from './format.js';
import { mateInMoves, resultFor, scoreFor } from './sides.js';
import { parseColumns, refuseTable } from './table-columns.js';
import { rowReader } from './table.js';
import { eachLine, gameResult, parseInteger, parseMove, pointsResult, refuse } from './text.js';

/** A FEN's first four fields, its two counters, and the rest of the line. */
export const POSITION =
  /^(\S+ +[^\s;]+(?: +[^\s;]+ +(?:-|[a-h]\d))?)(?: +(\d+)(?: +(\d+))?)?(?=$|[ ;[]|,(?!\d))[ ;,]*(.*)$/i;
/** As in UCI's `position`. */
const UCI_START = /^(?:position +)?(?:fen +|(startpos)\b)/;
const OPERATION = /\[([^[\]]*)\] *([+-]?\d+(?![^ ;]))?|(?:"[^"]*"|[^;[])+/g;
const COMMENT = /^(c\d|res|result|wdl)$/;
/** Those whose numbers are known to be no labels, or are read. */
const OTHER_NUMBERS =
  /^(ac[dmns]|[abdps]m|ce|hmvc|fmvn|id|rc|tc[a-z]{2}|d\d+|depth|nodes|time|perft|moves|#.*|\/\/.*)$/;
const LABEL = /^[+-]\d|^[+#M-]{0,2}\d[\d.,]*$|\b(1-0|0-1|1\/2)\b|\b(eval|score|cp|mate)\W{1,3}\d/i;
/** The codes under which what stands in brackets, and after them, is kept. */
const BRACKETS = '[]';
const AFTER_BRACKETS = '[]+';

interface Entry {
  fen: string;
  clock?: string;
  moveNumber?: string;
  operations: Map<string, string>;
}

function entryOf(line: string): Entry | undefined {
  const text = line.replace(UCI_START, (_, isStart) => (isStart ? START_FEN : ''));
  const [, fen, clock, moveNumber, rest] = POSITION.exec(text) ?? [];
  if (!fen) return undefined;
  const operations = new Map<string, string>();
  for (const [operation, inBrackets, after] of rest.matchAll(OPERATION)) {
    const [, code, operands] = /^([^\s:=]*)[\s:=]*(.*)$/.exec(operation.replaceAll('"', ' ').trim())!;
    if (inBrackets === undefined) operations.set(code.toLowerCase(), operands);
    else operations.set(BRACKETS, inBrackets.trim());
    if (after) operations.set(AFTER_BRACKETS, after);
  }
  return { fen, clock, moveNumber, operations };
}

/** Sets the board up. Returns whether its ply is known. */
function setUp({ board }: Reading, { fen, clock, moveNumber, operations }: Entry): boolean {
  const fullmove = operations.get('fmvn') ?? moveNumber;
  parseFen(fen, board);
  board.halfmove = parseInteger('halfmove clock', operations.get('hmvc') ?? clock ?? '0', 0);
  board.fullmove = parseInteger('move number', fullmove ?? '1', 0);
  for (const move of operations.get('moves')?.match(/\S+/g) ?? []) board.play(parseMove(board, move));
  return fullmove !== undefined;
}

/** The comments that hold results. One `c1 "0.50"` may be a score, and `c0 "1"` anything, so the first lines decide. */
function resultCodes(sample: Entry[]): string[] {
  const operands = new Map<string, Set<string>>();
  for (const { operations } of sample) {
    for (const [code, operand] of operations)
      if (COMMENT.test(code) && /\d/.test(operand)) operands.set(code, (operands.get(code) ?? new Set()).add(operand));
  }
  const codes = [...operands.keys()].filter((code) => {
    const values = [...operands.get(code)!];
    const areResults = values.every((value) => pointsResult(value) !== undefined);
    return areResults && (!/^c[0-8]$/.test(code) || values.some((value) => value.length > 1));
  });
  return [BRACKETS, ...codes];
}

/** White's result, and an operation that may hold a label which the line lacks. */
function labelsIn({ operations }: Entry, codes: string[]): { result?: number; unread?: string } {
  let result;
  let unread;
  for (const [code, operands] of operations) {
    const found = codes.includes(code)
      ? pointsResult(operands)
      : gameResult(COMMENT.test(code) ? operands.split(' ', 1)[0] : code);
    result ??= found;
    if (found !== undefined || code === AFTER_BRACKETS || OTHER_NUMBERS.test(code)) continue;
    // Reading on would quietly drop what is probably a score or a result.
    if (/^(\||[+-]?[\d.]+(,|$))/.test(code)) return { unread: code };
    const hasFigure = !/^c\d$/.test(code) && (/^[#M]?\d/.test(operands) || (operands === '' && /\d/.test(code)));
    if (hasFigure || LABEL.test(operands)) unread ??= `${code} ${operands}`;
  }
  const hasScore = ['ce', 'dm', AFTER_BRACKETS].some((code) => operations.has(code));
  return { result, unread: hasScore && result !== undefined ? undefined : unread };
}

function addRecord(reading: Reading, entry: Entry, codes: string[], line: number): void {
  const { board, out } = reading;
  const hasPly = setUp(reading, entry);
  const operand = (code: string): string | undefined => entry.operations.get(code)?.split(' ', 1)[0];
  const { result, unread } = labelsIn(entry, codes);
  if (unread && !unread.includes(' '))
    refuse(`${quote(unread)} is not an EPD operation; write "FEN | score | result", or use ce and c9`);
  if (unread) reading.unreadLabel(unread, line);

  // ChestUCI and matetrack write a mate as the best move.
  const best = operand('bm') ?? operand('sm');
  const mate = best?.startsWith('#') ? best.slice(1) : operand('dm');
  const move = best === undefined || best.startsWith('#') ? NO_MOVE : parseMove(board, best);
  const written = operand('ce') ?? operand(AFTER_BRACKETS);
  let score = NO_SCORE;
  if (written !== undefined) {
    const view = reading.viewOf('scores', entry.operations.has('ce') ? 'mover' : 'white');
    score = scoreFor(board.side, parseInteger('score', written), view);
  } else if (mate !== undefined) {
    score = mateInMoves(parseInteger('mate distance', mate, -500, 500));
  }
  out.add(
    board,
    move,
    score,
    resultFor(board.side, result, reading.viewOf('results', 'white')),
    hasPly ? board.ply : undefined,
  );
}

/** With `--columns`, each operation that it names is a column. */
function givenOperations(reading: Reading, sample: Entry[], text: string): (entry: Entry) => void {
  const codes = parseColumns(text).map(({ column }) => column.toLowerCase());
  const missing = codes.find((code) => !sample.some(({ operations }) => operations.has(code)));
  if (missing) refuseTable(reading, `there is no operation ${quote(missing)}`);
  const cellsOf = (fen: string, { operations }: Entry): string[] => [
    fen,
    ...codes.map((code) => operations.get(code) ?? ''),
  ];
  const rows = sample.map((entry) => cellsOf(entry.fen, entry));
  const addRow = rowReader(reading, { header: ['fen', ...codes], rows, fen: 0 });
  return (entry) => {
    const fields = setUp(reading, entry) ? 6 : 4;
    addRow(cellsOf(makeFen(reading.board).split(' ', fields).join(' '), entry));
  };
}

export const startsWithFen = (line: string): boolean => /^(\w+\/){7}\w+ +[wb]\b/i.test(line);

export const looksLikeEpd = (head: Buffer): boolean =>
  firstLines(head).some((line) => startsWithFen(line) || /^(position +)?startpos\b|^position +fen /.test(line));

export const epd = eachLine(
  (reading, lines) => {
    const { columns } = reading.asked;
    const sample = lines.flatMap(({ text }) => entryOf(text) ?? []);
    const entryIn = ({ text }: Line): Entry => entryOf(text) ?? refuse(`${quote(text)} does not start with a FEN`);
    if (columns !== undefined && sample.length > 0) {
      const addEntry = givenOperations(reading, sample, columns);
      return (line) => addEntry(entryIn(line));
    }
    const codes = resultCodes(sample);
    const unread = sample.flatMap((entry) => labelsIn(entry, codes).unread ?? []).filter((text) => text.includes(' '));
    if (2 * unread.length > sample.length)
      refuseTable(reading, `the operation ${quote(unread[0])} may hold a label, and is of no known kind`);
    return (line) => addRecord(reading, entryIn(line), codes, line.line);
  },
  (line) => UCI_START.test(line),
);
