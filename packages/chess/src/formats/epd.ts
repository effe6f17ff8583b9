// EPD, and lists of FENs. Read are the operations bm and sm (move), ce and dm (score), hmvc and fmvn (counters), and a
// result in a comment such as c9 "1-0" or in brackets such as [0.5].
import { parseFen, quote } from '../board/fen.js';
import { parseSan } from '../board/san.js';
import { NO_MOVE } from '../board/types.js';
import { parseUciMove } from '../board/uci-move.js';
import { MATE_SCORE, NO_SCORE } from '../data/columns.js';
import type { Reader, Reading } from './format.js';
import { firstLines } from './lines.js';
import { gameResult, parseInteger, pointsResult, readLineRecords, refuse, resultFor } from './text.js';

const POSITION = /^(\S+ +[^\s;]+(?: +[^\s;]+ +(?:-|[a-h]\d))?)(?: +(\d+)(?: +(\d+))?)?(?=$|[ ;,])[ ;,]*(.*)$/i;

function addRecord({ board, out, warnings }: Reading, text: string): void {
  const [, fen, clock, moveNumber, rest] = POSITION.exec(text) ?? refuse(`${quote(text)} does not start with a FEN`);
  parseFen(fen, board);
  const operations = new Map<string, string>();
  let result = pointsResult(/^\[([^\]]*)\]/.exec(rest)?.[1] ?? '');
  if (/^\[[^\]]*\] *[+-]?\d/.test(rest)) warnings.add('a number after a result in brackets is not read as a score');
  for (const [operation] of rest.matchAll(/(?:"[^"]*"|[^;])+/g)) {
    const [code, operand = ''] = operation.replaceAll('"', ' ').trim().split(/ +/);
    // Reading on would quietly drop what is probably a score or a result.
    if (/^(\||[+-]?[\d.]+(,|$))/.test(code))
      refuse(`${quote(code)} is not an EPD operation; write "FEN | score | result", or use ce and c9`);
    operations.set(code.toLowerCase(), operand);
    result ??= gameResult(/^c\d$/i.test(code) ? operand : code);
  }

  const fullmove = operations.get('fmvn') ?? moveNumber;
  board.halfmove = parseInteger('halfmove clock', operations.get('hmvc') ?? clock ?? '0', 0);
  board.fullmove = parseInteger('move number', fullmove ?? '1', 0);
  const moveText = operations.get('bm') ?? operations.get('sm');
  const move = moveText === undefined ? NO_MOVE : parseSan(board, moveText) || parseUciMove(board, moveText);
  if (moveText !== undefined && move === NO_MOVE) refuse(`the move ${quote(moveText)} is illegal or ambiguous`);

  let score = NO_SCORE;
  if (operations.has('ce')) score = parseInteger('score', operations.get('ce')!);
  else if (operations.has('dm')) score = mateInMoves(parseInteger('mate distance', operations.get('dm')!, -500, 500));
  out.add(board, move, score, resultFor(board.side, result), fullmove === undefined ? undefined : board.ply, 0);
}

/** The score of a side that mates in `moves`, or is mated if that is not positive. */
export const mateInMoves = (moves: number): number =>
  moves > 0 ? MATE_SCORE - (2 * moves - 1) : -MATE_SCORE - 2 * moves;

export const looksLikeEpd = (head: Buffer): boolean =>
  firstLines(head).some((line) => /^(\w+\/){7}\w+ +[wb]\b/i.test(line));

export const readEpd: Reader = (reading) => readLineRecords(reading, (text) => addRecord(reading, text));
