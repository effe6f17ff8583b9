import { basename } from 'node:path';
import { IgnError, type TaskOptions } from '@ign-train/base';
import type { FileDigest } from '@ign-train/provenance';
import { makeFen, parseFen, START_FEN } from '../board/fen.js';
import { NO_MOVE } from '../board/types.js';
import { makeUciMove } from '../board/uci-move.js';
import { loadRow, PositionAppender } from '../data/columns.js';
import { readEpd } from '../formats/epd.js';
import { Reading } from '../formats/format.js';
import { detectFormat } from '../formats/formats.js';
import { Input } from '../formats/input.js';
import { splitPgn } from '../formats/pgn-games.js';
import { addGame } from '../formats/pgn.js';
import type { Opening } from './game.js';

const MAX_LINES = 10_000_000;

export interface Book {
  digest: FileDigest;
  size: number;
  line(number: number): Opening;
}

/** Adds each game's start to `starts` and its moves to `moves`. Yields now and then. */
async function* readPgnLines(reading: Reading, starts: PositionAppender, moves: string[]): AsyncGenerator<void> {
  for await (const games of splitPgn(reading)) {
    for (const game of games) {
      addGame(reading, game);
      const { columns } = reading.out.take();
      starts.add(parseFen(game.tags.get('fen') ?? START_FEN, reading.board), NO_MOVE, 0, 0, 0);
      moves.push(String.fromCharCode(...columns.move)); // The smallest thing that JavaScript has for a short list.
    }
    yield;
  }
}

/** Reads an EPD or PGN file of openings, which may be compressed. */
export async function readBook(path: string, { signal }: TaskOptions = {}): Promise<Book> {
  const input = await Input.open(path);
  try {
    const { name } = await detectFormat(input).catch(() => ({ name: '' }));
    if (name !== 'epd' && name !== 'pgn') throw new IgnError('BAD_BOOK', `${path}: a book must be EPD or PGN`);
    const reading = new Reading(input);
    const starts = name === 'epd' ? reading.out : new PositionAppender();
    const moves: string[] = [];
    const reader = name === 'epd' ? readEpd(reading) : readPgnLines(reading, starts, moves);
    for (let done; !done;) {
      ({ done } = await reader.next());
      signal?.throwIfAborted();
      if (starts.rows > MAX_LINES) throw new IgnError('TOO_LARGE', `${path}: over the limit of ${MAX_LINES} openings`);
    }
    if (input.damage) reading.bad(input, input.damage);
    if (starts.rows === 0) throw new IgnError('BAD_BOOK', `${path}: the book has no openings`);

    const block = starts.take();
    const line = (number: number): Opening => ({
      fen: makeFen(loadRow(block, number)),
      moves: (moves[number] ?? '').split('').map((move) => makeUciMove(move.charCodeAt(0), true)),
    });
    return { digest: { name: basename(path), sha256: await input.sha256() }, size: block.rows, line };
  } finally {
    await input.close();
  }
}
