// Lichess's evaluations: a JSON object on each line, with a FEN and searches of several depths. Scores are White's.
import { quote } from '@ign-train/base/internal';
import { firstLines } from '@ign-train/core/internal';
import { parseFen } from '../board/fen.js';
import { NO_MOVE } from '../board/types.js';
import { NO_SCORE } from '../data/columns.js';
import type { Reader, Reading } from './format.js';
import { mateScore } from './label-columns.js';
import { centipawns, parseInteger, parseMove, readLineRecords, refuse } from './text.js';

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

function parseEntry(text: string): Entry {
  try {
    return Object(JSON.parse(text.replace(/,$/, '')));
  } catch {
    return refuse(`${quote(text)} is not JSON; each line must hold one whole object`);
  }
}

const entriesIn = (list: unknown, otherwise: Entry): Entry[] => (Array.isArray(list) ? list.map(Object) : [otherwise]);

function scoreOf(reading: Reading, { cp, mate }: Entry): number {
  if (mate !== undefined && mate !== null) {
    const moves = parseInteger('mate distance', String(mate), -500, 500);
    return mateScore(reading, 'white', moves === 0 ? reading.board.side === 1 : moves > 0, Math.abs(moves));
  }
  if (cp === undefined || cp === null) return NO_SCORE;
  return reading.scoreFrom('white', centipawns(parseInteger('score', String(cp), -1e6, 1e6)));
}

export const looksLikeLichessEvals = (head: Buffer): boolean =>
  firstLines(head).some((line) => /"fen" *: *"/.test(line));

export const readLichessEvals: Reader = (reading) =>
  readLineRecords(reading, () => ({ text, line }) => {
    if (text === ']') return;
    const record = parseEntry(text);
    if (typeof record.fen !== 'string') refuse('the object has no "fen"');
    const board = parseFen(record.fen, reading.board);
    const [deepest = {}] = entriesIn(record.evals, record).sort((a, b) => Number(b.depth ?? 0) - Number(a.depth ?? 0));
    const [best = {}] = entriesIn(deepest.pvs, deepest);
    const [move] = String(best.line ?? best.moves ?? '')
      .trim()
      .split(' ', 1);
    const score = scoreOf(reading, best);
    const unread = Object.keys(record).find((key) => /^(score|eval(uation)?|value|result|outcome|wdl)$/i.test(key));
    if (unread) reading.unreadLabel(unread, line);
    const ply = /\d +\d+ *$/.test(record.fen) ? board.ply : undefined;
    reading.out.add(board, move ? parseMove(board, move) : NO_MOVE, score, undefined, ply);
  });
