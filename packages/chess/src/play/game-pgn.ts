import type { Contestant, GameTags, Playout, Turn } from '@ign-train/play/internal';
import { parseFen, START_FEN } from '../board/fen.js';
import { makeSan } from '../board/san.js';
import { WHITE } from '../board/types.js';
import { parseUciMove } from '../board/uci-move.js';

const LINE_LENGTH = 79;
const TERMINATIONS: Partial<Record<string, string>> = {
  'adjudicated win': 'adjudication',
  'adjudicated draw': 'adjudication',
  'ply limit': 'adjudication',
  'claimed draw': 'adjudication',
  'time forfeit': 'time forfeit',
  crash: 'abandoned',
  stall: 'abandoned',
  'illegal move': 'illegal move',
};

const seconds = (milliseconds: number): number => Number((milliseconds / 1000).toFixed(6));

/** PGN has no form for a time for each move, so that is cutechess's. */
function timeControlOf({ timeControl, moveTimeMs }: Contestant['limit']): string {
  if (!timeControl) return moveTimeMs === undefined ? '-' : `${seconds(moveTimeMs)}/move`;
  const { moves, baseMs, incrementMs } = timeControl;
  return `${moves ? `${moves}/` : ''}${seconds(baseMs)}${incrementMs ? `+${seconds(incrementMs)}` : ''}`;
}

function timeControlTags(limits: Contestant['limit'][]): Record<string, string> {
  const [white, black] = limits.map(timeControlOf);
  return white === black
    ? { TimeControl: white }
    : { TimeControl: '?', WhiteTimeControl: white, BlackTimeControl: black };
}

/** As cutechess and fastchess write it: the mover's score in pawns or plies to mate, the depth and the time. */
function comment({ score, depth = 0, milliseconds }: Turn): string {
  const time = `${(milliseconds / 1000).toFixed(3)}s`;
  if (!score) return `{${time}}`;
  const size = Math.abs(score.value);
  const text = score.unit === 'cp' ? (size / 100).toFixed(2) : `M${2 * size - Number(score.value > 0)}`;
  return `{${score.value < 0 ? '-' : '+'}${text}/${depth} ${time}}`;
}

function wrap(words: string[]): string {
  const lines = [words[0]];
  for (const word of words.slice(1)) {
    lines.push(...(lines.at(-1)!.length + word.length < LINE_LENGTH ? [`${lines.pop()} ${word}`] : [word]));
  }
  return lines.join('\n');
}

export function formatGame(
  { opening, turns, outcome }: Playout,
  { round, names: [white, black], limits, variant: { chess960 } }: GameTags,
): string {
  const { result, end } = outcome!;
  const tags = {
    Event: 'ign-train match',
    Site: '?',
    Date: new Date().toISOString().slice(0, 10).replaceAll('-', '.'),
    Round: round,
    White: white,
    Black: black,
    Result: result,
    ...(chess960 && { Variant: 'Chess960' }),
    ...(opening.fen !== START_FEN && { SetUp: '1', FEN: opening.fen }),
    ...timeControlTags(limits),
    Termination: TERMINATIONS[end] ?? 'normal',
  };
  const board = parseFen(opening.fen);
  const words: string[] = [];
  const plies = [...opening.moves.map((move) => [move, '{book}']), ...turns.map((turn) => [turn.move, comment(turn)])];
  for (const [text, note] of plies) {
    const move = parseUciMove(board, text);
    if (board.side === WHITE || words.length === 0)
      words.push(`${board.fullmove}${board.side === WHITE ? '.' : '...'}`);
    words.push(makeSan(board, move), note);
    board.play(move);
  }
  const escape = (value: string): string => value.replace(/["\\]/g, '\\$&').replace(/\p{Cc}/gu, ' ');
  const header = Object.entries(tags).map(([name, value]) => `[${name} "${escape(value)}"]\n`);
  return `${header.join('')}\n${wrap([...words, `{${end}}`, result])}\n\n`;
}
