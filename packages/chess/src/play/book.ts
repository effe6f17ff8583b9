import { basename } from 'node:path';
import { IgnError } from '@ign-train/base';
import { type TaskOptions } from '@ign-train/base/internal';
import type { Opening, Openings } from '@ign-train/play/internal';
import type { FileDigest } from '@ign-train/provenance/internal';
import { DataFile, Findings, readChunks, type Recogniser } from '@ign-train/core/internal';
import { makeFen, parseFen } from '../board/fen.js';
import { NO_MOVE } from '../board/types.js';
import { makeUciMove } from '../board/uci-move.js';
import { loadRow, PositionAppender } from '../data/columns.js';
import { Reading } from '../formats/format.js';
import { chessRecogniser, type Format } from '../formats/formats.js';
import { gameSplitter, lastGame } from '../formats/pgn-games.js';
import { addGame, startOf } from '../formats/pgn.js';

const MAX_LINES = 10_000_000;
const NO_LABELS = { columns: 'none', comments: 'none' };

export interface Book extends Openings {
  digest: FileDigest;
}

/** Adds each game's start to `starts` and its moves to `moves`. Yields the book's size now and then. */
async function* readPgnLines(reading: Reading, starts: PositionAppender, moves: string[]): AsyncGenerator<number> {
  const addChunk = gameSplitter(reading.findings, (game) => {
    addGame(reading, game);
    const { columns } = reading.out.take();
    starts.add(parseFen(startOf(game), reading.board), NO_MOVE, 0, 0, 0);
    moves.push(String.fromCharCode(...columns.move)); // The smallest thing that JavaScript has for a short list.
  });
  for await (const chunk of readChunks(reading.input, reading.findings, lastGame)) {
    addChunk(chunk);
    yield starts.rows;
  }
}

/** The same for a format that has a position on each line. */
async function* readPositions(
  reading: Reading,
  format: Format,
  starts: PositionAppender,
  moves: string[],
): AsyncGenerator<number> {
  let addChunk;
  for await (const chunk of readChunks(reading.input, reading.findings, format.text!.lastRecord)) {
    addChunk ??= format.text!.parser(reading, chunk);
    addChunk(chunk);
    const block = reading.out.take();
    for (let row = 0; row < block.rows; row++) {
      starts.add(loadRow(block, row, reading.board), NO_MOVE, 0, 0, 0);
      moves.push('');
    }
    yield starts.rows;
  }
}

const books: Recogniser<Format> = {
  async formatOf(input) {
    const format = await chessRecogniser().formatOf(input);
    return format && ['pgn', 'epd', 'tuning', 'csv'].includes(format.name) ? format : undefined;
  },
  whatIsRead: 'For chess, a book must be EPD or PGN',
};

/** Reads an EPD or PGN file of openings, which may be packed. An archive's files count as one book, in their order. */
export async function readBook(path: string, task: TaskOptions = {}): Promise<Book> {
  const file = await DataFile.open(path, task);
  try {
    const findings = new Findings(path);
    const starts = new PositionAppender();
    const moves: string[] = [];
    for await (const [input, format] of file.contents(books)) {
      const reading = new Reading(input, findings, NO_LABELS);
      const reader =
        format.name === 'pgn' ? readPgnLines(reading, starts, moves) : readPositions(reading, format, starts, moves);
      for await (const size of findings.within(input, reader)) {
        task.signal?.throwIfAborted();
        if (size > MAX_LINES) throw new IgnError('TOO_LARGE', `${path}: over the limit of ${MAX_LINES} openings`);
      }
    }
    if (starts.rows === 0) throw new IgnError('BAD_BOOK', `${path}: the book has no openings`);

    const block = starts.take();
    const line = (number: number): Opening => ({
      fen: makeFen(loadRow(block, number)),
      moves: moves[number].split('').map((move) => makeUciMove(move.charCodeAt(0), true)),
    });
    return { digest: { name: basename(path), sha256: await file.sha256() }, size: block.rows, line };
  } catch (error) {
    throw error instanceof IgnError && error.code === 'UNKNOWN_FORMAT'
      ? new IgnError('BAD_BOOK', error.message)
      : error;
  } finally {
    await file.close();
  }
}
