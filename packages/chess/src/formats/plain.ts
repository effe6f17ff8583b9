// Stockfish's .plain: a line for each of fen, move, score, ply and result, then a line "e".
import { IgnError } from '@ign-train/base';
import { quote } from '@ign-train/base/internal';
import { firstLines, isComment, linesOf, type Line, type Place, type TextChunk } from '@ign-train/core/internal';
import { makeFen, parseFen } from '../board/fen.js';
import { hasChess960Castling } from '../board/rules.js';
import { NO_MOVE } from '../board/types.js';
import { makeUciMove, parseUciMove } from '../board/uci-move.js';
import { NO_SCORE } from '../data/columns.js';
import { causeOf, type Decoding, type Encoder, type Reading, type TextFormat } from './format.js';
import { encodeLines, parseInteger, refuse } from './text.js';

const KEYS = ['fen', 'move', 'score', 'ply', 'result'];
const FEN_SEEN = 1;
const ALL_SEEN = (1 << KEYS.length) - 1;
/** A record as Stockfish writes it. */
const USUAL = /fen ([\w/ -]+)\r?\nmove (\w+)\r?\nscore (-?\d+)\r?\nply (\d+)\r?\nresult (-?\d)\r?\ne\r?\n/y;

type Values = (string | undefined)[];

function addRecord({ board, out }: Decoding, values: Values): void {
  const [fen, uci, score, ply, result] = values;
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

export const looksLikePlain = (head: Buffer): boolean =>
  firstLines(head).some((line) => /^fen \S+\//i.test(line) && !line.includes(' moves '));

class PlainParser {
  private values: Values = [];
  private seen = 0;
  private start?: Place;
  private problem?: string;
  private unread?: Line;

  constructor(private readonly reading: Reading) {}

  addChunk(chunk: TextChunk): void {
    if (!this.start && this.addUsualRecords(chunk.raw)) return;
    for (const line of linesOf(chunk)) if (!isComment(line.text)) this.addLine(line);
    if (!chunk.endsRecord || !this.start) return;
    this.problem ??= chunk.isLast ? 'the record is cut off: it has no closing "e"' : 'the record has no closing "e"';
    this.finishRecord(this.start);
  }

  /** All or none: what is wrong is then found, and placed, a line at a time. */
  private addUsualRecords(text: string): boolean {
    const { reading } = this;
    const { rows } = reading.out;
    try {
      for (USUAL.lastIndex = 0; USUAL.lastIndex < text.length;)
        addRecord(reading, (USUAL.exec(text) ?? refuse('')).slice(1));
      return true;
    } catch (error) {
      causeOf(error);
      reading.out.rows = rows;
      return false;
    }
  }

  private addLine(line: Line): void {
    const { text } = line;
    const space = text.indexOf(' ');
    const word = (space < 0 ? text : text.slice(0, space)).toLowerCase();
    const key = KEYS.indexOf(word);
    if (text.includes('\0')) {
      this.start ??= line;
      this.problem = 'the record holds zero bytes';
    } else if (word === 'e') {
      this.finishRecord(this.start ?? line);
    } else if (key >= 0) {
      if (this.seen & (1 << key)) {
        this.problem ??= 'the record has no closing "e"';
        this.finishRecord(this.start!);
      }
      this.start ??= line;
      this.seen |= 1 << key;
      const comment = text.indexOf(' #');
      this.values[key] = text.slice(word.length, comment < 0 ? undefined : comment).trim();
    } else if (/^(eval\w*|value|cp|wdl|outcome)$/.test(word)) {
      this.unread = line;
    }
  }

  private finishRecord(place: Place): void {
    const { reading, values, seen, problem, unread } = this;
    this.values = [];
    this.seen = 0;
    this.start = this.problem = this.unread = undefined;
    const lacksLabel = values[KEYS.indexOf('score')] === undefined || values[KEYS.indexOf('result')] === undefined;
    if (unread && lacksLabel && reading.asked.columns !== 'none') {
      const cause = `line ${unread.line}: ${quote(unread.text)} may be a label, and only "score" and "result" are read`;
      throw new IgnError(
        'BAD_LABELS',
        `${reading.input.origin.path}: ${cause}; rename it, or pass over it with --columns none`,
      );
    }
    try {
      if (problem || !(seen & FEN_SEEN)) refuse(problem ?? 'the record has no fen');
      addRecord(reading, values);
      const missing = seen !== ALL_SEEN && KEYS.find((_, key) => values[key] === undefined);
      if (missing) reading.findings.tally(`found no "${missing}" line in {record}`);
    } catch (error) {
      reading.bad(place, causeOf(error));
    }
  }
}

export const plain: TextFormat = {
  lastRecord(text, first) {
    const tail = text.slice(first);
    const end = Math.max(tail.lastIndexOf('\ne\n'), tail.lastIndexOf('\ne\r\n'));
    return end < 0 ? -1 : text.indexOf('\n', first + end + 1) + 1;
  },
  parser(reading) {
    const parser = new PlainParser(reading);
    return (chunk) => parser.addChunk(chunk);
  },
};

export const encodePlain: Encoder = (block, rows) =>
  encodeLines(block, rows, (board, { move, score, ply, result }, row) => {
    const uci = makeUciMove(move[row], hasChess960Castling(board));
    return `fen ${makeFen(board)}\nmove ${uci}\nscore ${score[row]}\nply ${ply[row]}\nresult ${result[row]}\ne\n`;
  });
