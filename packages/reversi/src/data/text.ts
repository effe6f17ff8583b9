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

export const parseTranscript = (line: string): GameRecord => ({ start: Board.start, moves: parseMoves(line) });

/** A position's value is the best of its entries. */
export function parseObf(line: string): GameRecord {
  const start = Board.parse(line);
  let label: GameRecord['label'];
  for (const text of line.split(/[%#]/, 1)[0].split(';').slice(1)) {
    const entry = text.trim();
    if (!entry) continue;
    const [, name = '', digits] = /^(?:([a-h][1-8]|pass|p[as]|--)\s*:\s*)?([+-]?\d+)$/i.exec(entry) ?? [];
    const score = Number(digits);
    if (!(Math.abs(score) <= 64)) {
      throw new IgnError(
        'BAD_OBF',
        `expected a move and a score from -64 to 64, as in G8:+18, but found ${quoted(entry)}`,
      );
    }
    const move = parseSquare(name);
    if (move !== undefined && !start.play(move)) throw new IgnError('ILLEGAL_MOVE', `${name} is not a legal move`);
    if (!label || score > label.score) label = { move, score, exact: true };
  }
  return { start, label };
}

/** 64 squares and the mover's score. X is to move, unless a side stands between the two as in OBF. */
const EGAROUCID = /^"?([-XO.*]{64})(?: ?([XO*])[ ,"]+|[ ,;|"]+)([+-]?\d+(?:[.,]\d+)?)[ ,;|"]*(?:#.*)?$/i;

export const looksLikeEgaroucid = (line: string): boolean => EGAROUCID.test(line);

export function parseEgaroucid(line: string): GameRecord {
  const [, squares, side = 'X', digits = ''] = EGAROUCID.exec(line) ?? [];
  const score = Number(digits.replace(',', '.'));
  if (!squares || Math.abs(score) > 64) {
    const found = JSON.stringify(line.slice(0, 80));
    throw new IgnError('BAD_RECORD', `expected 64 squares and a score from -64 to 64, but found ${found}`);
  }
  return { start: Board.parse(squares + side), label: { move: undefined, score, exact: false } };
}
