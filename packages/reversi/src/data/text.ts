// The two text formats, each with one record a line: move transcripts and OBF positions.
import { IgnError } from '@ign-train/base';
import { Board, parseSquare } from '../board/board.js';
import { exactScore } from '../search/solver.js';
import { replay, type GameRecord } from './games.js';

const quoted = (text: string): string => JSON.stringify(text.slice(0, 20));

/** The lines that are neither blank nor comments, with their numbers. */
export function* contentLines(text: string): Generator<[line: string, number: number]> {
  for (let start = 0, number = 1; start < text.length; number++) {
    const end = text.indexOf('\n', start) + 1 || text.length;
    const line = text.slice(start, end).trim();
    if (line && !/^[%#]/.test(line)) yield [line, number];
    start = end;
  }
}

export const looksLikeObf = (line: string): boolean => /^(?:[-XO.*]\s*){64}[XO*BW]/i.test(line);

/** A game must open with one of four moves, and the reply lies near the centre too. */
export const looksLikeTranscript = (line: string): boolean =>
  /^(?:1\.\s*)?(?:f5|e6|d3|c4)[\s,;]*(?:2\.\s*)?[c-f][3-6]/i.test(line);

/** `f5d6c3`, in any case, with or without spaces, commas, move numbers, passes and a closing score. */
export function parseMoves(line: string): number[] {
  const token = /([a-h][1-8])|[\s,;]+|\d{1,2}\.+|pass|p[as]|--|[+-]?\d{1,2}(?:[-:]\d{1,2})?$/iy;
  const moves: number[] = [];
  while (token.lastIndex < line.length) {
    const at = token.lastIndex;
    const match = token.exec(line);
    if (!match) throw new IgnError('BAD_TRANSCRIPT', `expected a move such as f5, but found ${quoted(line.slice(at))}`);
    if (match[1]) moves.push(parseSquare(match[1])!);
  }
  return moves;
}

export const parseTranscript = (line: string): GameRecord => ({ positions: replay(parseMoves(line)) });

/** A position's value is the best of its entries. One without entries is solved if it has at most `solve` empties. */
export function parseObf(line: string, solve: number): GameRecord {
  const board = Board.parse(line);
  let best: { move: number | undefined; score: number } | undefined;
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
    if (move !== undefined && !board.play(move)) throw new IgnError('ILLEGAL_MOVE', `${name} is not a legal move`);
    if (!best || score > best.score) best = { move, score };
  }
  if (!best && board.empties > solve) {
    throw new IgnError('BAD_OBF', `no score follows the position; add one, or solve it with --solve ${board.empties}`);
  }
  best ??= { move: undefined, score: exactScore(board) };
  return { positions: [{ board, ...best, exact: true, result: best.score }] };
}
