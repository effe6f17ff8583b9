// The text formats that have one record a line: move transcripts, OBF positions and Egaroucid's positions.
import { IgnError } from '@ign-train/base';
import { Board, parseSquare } from '../board/board.js';
import type { GameRecord } from './games.js';

const quoted = (text: string): string => JSON.stringify(text.slice(0, 20));

/** These two are loose enough to take in a damaged record, which must be refused and not taken for a title. */
export const holdsBoard = (line: string): boolean => /(?:[-XO.*] ?){24}/i.test(line) && /[XO]/i.test(line);
export const holdsMoves = (line: string): boolean =>
  /[a-h][1-8][\s,;]*(?:\d+\.\s*)?[a-h][1-8]|^[a-h][1-8]$/i.test(line);

export const looksLikeObf = (line: string): boolean => /^(?:[-XO.*]\s*){64}[XO*BW]/i.test(line);

/** A game must open with one of four moves, and the reply lies near the centre too. */
export const looksLikeTranscript = (line: string): boolean =>
  /^"?(?:1\.\s*)?(?:f5|e6|d3|c4)[\s,;]*(?:2\.\s*)?[c-f][3-6]/i.test(line);

/** `f5d6c3`, in any case, with or without spaces, commas, move numbers, passes and a closing score. */
export function parseMoves(line: string): number[] {
  const token = /([a-h][1-8])|[\s,;"]+|\d{1,2}\.+|pass|p[as]|--|[+-]?\d{1,2}(?:[-:]\d{1,2})?[\s,;"]*$/iy;
  const moves: number[] = [];
  while (token.lastIndex < line.length) {
    const at = token.lastIndex;
    const match = token.exec(line);
    if (!match) throw new IgnError('BAD_TRANSCRIPT', `expected a move such as f5, but found ${quoted(line.slice(at))}`);
    if (match[1]) moves.push(parseSquare(match[1])!);
  }
  return moves;
}

/** A game in one cell of a table. The other cells are passed over, as the board gives the result. */
const GAME_CELL =
  /(?:^|[,;| ]) ?"?((?:f5|e6|d3|c4)(?:(?:[a-h][1-8]|p[as]){8,130}|(?: [a-h][1-8]){8,130}))"?(?=$|[,;|]| [^a-h])/i;

export const holdsGameCell = (line: string): boolean => !line.includes('/') && GAME_CELL.test(line);

export function parseTranscript(line: string): GameRecord {
  const cell = GAME_CELL.exec(line);
  const isTable = cell && !/(^|[\s,;])[a-h][1-8]($|[\s,;a-h])/i.test(line.replace(cell[1], ''));
  return { start: Board.start, moves: parseMoves(isTable ? cell[1] : line) };
}

/** A game from a position of its own. */
const BOARD_AND_MOVES = /^((?:[-XO.*] ?){64}[XO*BW])[ ,;]+((?:\d\d?\. ?)?[a-h][1-8][^:]*)$/i;

/** A position's value is the best of its entries. */
export function parseObf(line: string): GameRecord {
  const [, board, moves] = BOARD_AND_MOVES.exec(line) ?? [];
  if (moves) return { start: Board.parse(board), moves: parseMoves(moves) };
  const start = Board.parse(line);
  let label: GameRecord['label'];
  let lowest: GameRecord['label'];
  for (const text of line.split(/[%#]/, 1)[0].split(';').slice(1)) {
    const entry = text.trim();
    if (!entry) continue;
    const [, name = '', digits] = /^(?:([a-h][1-8]|pass|p[as]|--)\s*:\s*)?([+-]?\d+)$/i.exec(entry) ?? [];
    const score = Number(digits);
    if (Number.isNaN(score))
      throw new IgnError('BAD_OBF', `expected a move and a score, as in G8:+18, but found ${quoted(entry)}`);
    const move = parseSquare(name);
    if (move !== undefined && !start.play(move)) throw new IgnError('ILLEGAL_MOVE', `${name} is not a legal move`);
    if (!label || score > label.score) label = { move, score, exact: true };
    if (!lowest || score < lowest.score) lowest = { move, score, exact: true };
  }
  return { start, label, lowest };
}

/** 64 squares and the mover's score. X is to move, unless a side stands between the two as in OBF. */
const EGAROUCID = /^"?([-XO.*]{64})(?: ?([XO*])[ ,"]+|[ ,;|"]+)([+-]?\d+(?:[.,]\d+)?)[ ,;|"]*(?:#.*)?$/i;

export const looksLikeEgaroucid = (line: string): boolean => EGAROUCID.test(line);

export function parseEgaroucid(line: string): GameRecord {
  const [, squares, side = 'X', digits = ''] = EGAROUCID.exec(line) ?? [];
  const score = Number(digits.replace(',', '.'));
  if (!squares) {
    const found = JSON.stringify(line.slice(0, 80));
    throw new IgnError('BAD_RECORD', `expected 64 squares and a score, but found ${found}`);
  }
  return { start: Board.parse(squares + side), label: { move: undefined, score, exact: false } };
}
