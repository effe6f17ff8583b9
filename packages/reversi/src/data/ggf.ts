// The Generic Game Format of GGS and NBoard: `(;GM[Othello]…BO[8 squares side]B[move/score/time]W[…];)`.
import { IgnError } from '@ign-train/base';
import { Board, parseSquare } from '../board/board.js';
import type { GameRecord } from './games.js';

export const GGF_START = /(?=\(;\s*(?:[A-Z]{1,3}\[|$))/i;
const PROPERTY = /\s*([A-Z]{1,8})\s*\[((?:\\.|[^\]\\])*)\]/giy;

function refuse(cause: string): never {
  throw new IgnError('BAD_RECORD', cause);
}

/** The move with the board after it. A pass that the file leaves out is implied, but only a forced one. */
function play(board: Board, side: number, text: string, number: number): [Board, number?] {
  if (board.side !== side && !board.canMove()) board = board.pass();
  const move = parseSquare(text);
  const isPass = /^(pa|ps|pass|--)$/i.test(text);
  const next = board.side !== side ? undefined : isPass ? !board.canMove() && board.pass() : board.play(move ?? -1);
  if (next) return [next, move];
  const name = `move ${number}, ${'BW'[side]}[${text.slice(0, 20)}]`;
  throw new IgnError('ILLEGAL_MOVE', `${name}, ${board.side === side ? 'is not legal' : 'is out of turn'}`);
}

/** One game. `note` counts what it holds that is not used. */
export function parseGgf(text: string, note: (message: string) => void = () => {}): GameRecord {
  const body = text.replace(/^\s*\(;/, '');
  const properties = [...body.matchAll(PROPERTY)].map(([, name, value]) => [name.toUpperCase(), value.trim()]);
  const { GM = 'Othello', TY = '8', BO, RE = '', KM } = Object.fromEntries(properties);
  if (body === text || !/^\s*;\)[\s\d,;"]*$/.test(body.replace(PROPERTY, '')))
    refuse('a game stands between "(;" and ";)", and this one is cut off or damaged');
  if (!/^(othello|reversi)$/i.test(GM)) refuse(`the game is ${JSON.stringify(GM.slice(0, 20))}, not Othello`);
  if (/a/i.test(TY)) refuse('the game is anti-Othello, in which fewer discs win');
  const [, size = '8', squares] = /^(\d+)(.*)$/.exec(BO ?? '') ?? [];
  if (size !== '8') refuse(`the board's size is ${size}; only 8 is read`);
  const start = BO === undefined ? Board.start : Board.parse(squares ?? BO);

  const moves: number[] = [];
  let board = start;
  let hasScores = false;
  for (const [name, value] of properties) {
    if (name !== 'B' && name !== 'W') continue;
    const [square, score = ''] = value.split('/');
    const [next, move] = play(board, name === 'B' ? 0 : 1, square.trim(), moves.length + 1);
    if (move !== undefined) moves.push(move);
    hasScores ||= /[1-9]/.test(score);
    board = next;
  }
  if (hasScores) note("did not read the players' own scores in {game}; the label is the final disc difference");
  const stated = parseFloat(RE);
  if (!board.nextTurn() && !KM && !/k/i.test(TY) && Math.sign(stated) * Math.sign(board.finalScore(0)) < 0)
    note("took the board's result in {game} whose RE names the other side as the winner");
  return { start, moves };
}
