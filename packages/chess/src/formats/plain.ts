// Stockfish's .plain: a line for each of fen, move, score, ply and result, then a line "e".
import { quote } from '@ign-train/base/internal';
import { firstLines, isComment, readLines, type Place } from '@ign-train/core/internal';
import { makeFen, parseFen } from '../board/fen.js';
import { hasChess960Castling } from '../board/rules.js';
import { NO_MOVE } from '../board/types.js';
import { makeUciMove, parseUciMove } from '../board/uci-move.js';
import { NO_SCORE } from '../data/columns.js';
import { causeOf, type Decoding, type Reader, type Writer } from './format.js';
import { parseInteger, refuse, writeRows } from './text.js';

const KEYS = ['fen', 'move', 'score', 'ply', 'result'];
const FEN_SEEN = 1;
const ALL_SEEN = (1 << KEYS.length) - 1;

function addRecord({ board, out }: Decoding, [fen, uci, score, ply, result]: (string | undefined)[]): void {
  parseFen(fen!, board);
  const move = parseUciMove(board, uci ?? '');
  if (move === NO_MOVE && uci !== undefined && !/^(0000|a1a1|\(?none\)?|null)$/i.test(uci))
    refuse(`the move ${quote(uci)} is illegal`);
  out.add(
    board,
    move,
    score === undefined ? NO_SCORE : parseInteger('score', score),
    result === undefined ? undefined : parseInteger('result', result, -1, 1),
    ply === undefined ? board.ply : parseInteger('ply', ply, 0, 65535),
    0,
  );
}

export const looksLikePlain = (head: Buffer): boolean => firstLines(head).some((line) => /^fen \S+\//i.test(line));

export const readPlain: Reader = async function* (reading) {
  // As in Stockfish's converter, a key that is left out keeps its last value.
  const values = new Array<string | undefined>(KEYS.length).fill(undefined);
  let seen = 0;
  let start: Place | undefined;
  let problem: string | undefined;

  function finishRecord(place: Place): void {
    try {
      if (problem || !(seen & FEN_SEEN)) refuse(problem ?? 'the record has no fen');
      addRecord(reading, values);
      const kept = seen !== ALL_SEEN && KEYS.find((_, key) => !(seen & (1 << key)) && values[key] !== undefined);
      if (kept) reading.findings.warn(`some records have no "${kept}" line, and repeat the value before`);
    } catch (error) {
      reading.bad(place, causeOf(error));
    }
    seen = 0;
    start = problem = undefined;
  }

  for await (const lines of readLines(reading.input, reading.findings)) {
    for (const line of lines) {
      const { text } = line;
      if (isComment(text)) continue;
      const space = text.indexOf(' ');
      const word = (space < 0 ? text : text.slice(0, space)).toLowerCase();
      const key = KEYS.indexOf(word);
      if (text.includes('\0')) {
        start ??= line;
        problem = 'the record holds zero bytes';
      } else if (word === 'e') {
        finishRecord(start ?? line);
      } else if (key >= 0) {
        if (seen & (1 << key)) {
          problem ??= 'the record has no closing "e"';
          finishRecord(start!);
        }
        start ??= line;
        seen |= 1 << key;
        const comment = text.indexOf(' #');
        values[key] = text.slice(word.length, comment < 0 ? undefined : comment).trim();
      } else if (/^(eval\w*|value|cp|wdl|outcome)$/.test(word)) {
        reading.unreadLabel(text, line.line);
      }
    }
    yield;
  }
  if (start) reading.bad(start, problem ?? 'the record is cut off: it has no closing "e"');
};

export const writePlain: Writer = (blocks) =>
  writeRows(blocks, (board, { move, score, ply, result }, row) => {
    const uci = makeUciMove(move[row], hasChess960Castling(board));
    return `fen ${makeFen(board)}\nmove ${uci}\nscore ${score[row]}\nply ${ply[row]}\nresult ${result[row]}\ne\n`;
  });
