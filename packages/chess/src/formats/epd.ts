// EPD, and lists of FENs. Read are the operations bm and sm (move), ce and dm (score), hmvc and fmvn (counters), and
// White's result in a comment such as c9 "1-0" or c2 "1.000", or in brackets such as [0.5].
import { quote } from '@ign-train/base/internal';
import { firstLines, type Line } from '@ign-train/core/internal';
import { parseFen } from '../board/fen.js';
import { NO_MOVE } from '../board/types.js';
import { NO_SCORE } from '../data/columns.js';
import type { Reader, Reading } from './format.js';
import { gameResult, mateInMoves, parseInteger, parseMove, pointsResult, readLineRecords, refuse } from './text.js';

/** A FEN's first four fields, its two counters, and the rest of the line. */
export const POSITION =
  /^(\S+ +[^\s;]+(?: +[^\s;]+ +(?:-|[a-h]\d))?)(?: +(\d+)(?: +(\d+))?)?(?=$|[ ;[]|,(?!\d))[ ;,]*(.*)$/i;
const BRACKETS = /^\[ *([^\]]*?) *\] *([+-]?\d+(?![^ ;]))?/;
const COMMENT = /^(c\d|res|result|wdl)$/;
/** Those whose numbers are known to be no labels, or are read. */
const OTHER_NUMBERS = /^(ac[dmns]|ce|dm|hmvc|fmvn|id|rc|tc[a-z]{2}|d\d+|depth|nodes|time)$/;
const LABEL = /^[+#-]*\d[\d.,]*$|\b(1-0|0-1|1\/2)\b|\b(eval|score|cp)\W+\d/i;

function operationsOf(rest: string): Map<string, string> {
  const operations = new Map<string, string>();
  for (const [operation] of rest.matchAll(/(?:"[^"]*"|[^;])+/g)) {
    const [, code, operands] = /^(\S*) *(.*)$/.exec(operation.replaceAll('"', ' ').trim())!;
    operations.set(code.toLowerCase(), operands);
  }
  return operations;
}

/** The comments that hold results. One `c1 "0.50"` may be a score, and `c0 "1"` anything, so the first lines decide. */
function resultCodes(sample: Line[]): string[] {
  const operands = new Map<string, Set<string>>();
  for (const { text } of sample) {
    for (const [code, operand] of operationsOf(POSITION.exec(text)?.[4] ?? ''))
      if (COMMENT.test(code) && /\d/.test(operand)) operands.set(code, (operands.get(code) ?? new Set()).add(operand));
  }
  return [...operands.keys()].filter((code) => {
    const values = [...operands.get(code)!];
    const areResults = values.every((value) => pointsResult(value) !== undefined);
    return areResults && (!/^c[0-8]$/.test(code) || values.some((value) => value.length > 1));
  });
}

function addRecord(reading: Reading, { text, line }: Line, codes: string[]): void {
  const { board, out } = reading;
  const [, fen, clock, moveNumber, rest] = POSITION.exec(text) ?? refuse(`${quote(text)} does not start with a FEN`);
  parseFen(fen, board);
  const [brackets = '', points = '', bracketScore] = BRACKETS.exec(rest) ?? [];
  const operations = operationsOf(rest.slice(brackets.length));
  const operand = (code: string): string | undefined => operations.get(code)?.split(' ', 1)[0];
  let result = pointsResult(points);
  let unread = result === undefined && /\d/.test(points) ? brackets : undefined;
  for (const [code, operands] of operations) {
    // Reading on would quietly drop what is probably a score or a result.
    if (/^(\||[+-]?[\d.]+(,|$))/.test(code))
      refuse(`${quote(code)} is not an EPD operation; write "FEN | score | result", or use ce and c9`);
    const found = codes.includes(code)
      ? pointsResult(operands)
      : gameResult(COMMENT.test(code) ? operand(code)! : code);
    result ??= found;
    if (found === undefined && !OTHER_NUMBERS.test(code) && LABEL.test(operands)) unread ??= `${code} ${operands}`;
  }

  const fullmove = operand('fmvn') ?? moveNumber;
  board.halfmove = parseInteger('halfmove clock', operand('hmvc') ?? clock ?? '0', 0);
  board.fullmove = parseInteger('move number', fullmove ?? '1', 0);
  const moveText = operand('bm') ?? operand('sm');
  const move = moveText === undefined ? NO_MOVE : parseMove(board, moveText);

  let score = NO_SCORE;
  if (operations.has('ce')) score = reading.scoreFrom('mover', parseInteger('score', operand('ce')!));
  else if (operations.has('dm')) score = mateInMoves(parseInteger('mate distance', operand('dm')!, -500, 500));
  else if (bracketScore) score = reading.scoreFrom('white', parseInteger('score', bracketScore));
  if (unread && (score === NO_SCORE || result === undefined)) reading.unreadLabel(unread, line);
  out.add(board, move, score, reading.resultFrom('white', result), fullmove === undefined ? undefined : board.ply, 0);
}

export const startsWithFen = (line: string): boolean => /^(\w+\/){7}\w+ +[wb]\b/i.test(line);

export const looksLikeEpd = (head: Buffer): boolean => firstLines(head).some(startsWithFen);

export const readEpd: Reader = (reading) =>
  readLineRecords(reading, (sample) => {
    const codes = resultCodes(sample);
    return (line) => addRecord(reading, line, codes);
  });
