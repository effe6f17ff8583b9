import { basename } from 'node:path';
import { IgnError } from '@ign-train/base';
import { type TaskOptions } from '@ign-train/base/internal';
import { DataFile, Findings } from '@ign-train/core/internal';
import type { FileDigest } from '@ign-train/provenance/internal';
import type { Board } from '../board/board.js';
import { readRecords } from './formats.js';
import { playOut, type GameRecord } from './games.js';

const MAX_OPENINGS = 1_000_000;

export interface ReversiOpening {
  start: Board;
  /** Legal from `start`, with passes implied. */
  moves: number[];
}

export interface ReversiBook {
  digest: FileDigest;
  size: number;
  line(number: number): ReversiOpening;
}

function openingOf({ start, moves = [] }: GameRecord): ReversiOpening {
  playOut(moves, start);
  return { start, moves };
}

/** Reads openings from a file in any of Reversi's formats, which may be packed. Its scores are not used. */
export async function readReversiBook(path: string, task: TaskOptions = {}): Promise<ReversiBook> {
  const file = await DataFile.open(path, task);
  try {
    const lines: ReversiOpening[] = [];
    for await (const opening of readRecords(file, new Findings(path), openingOf)) {
      task.signal?.throwIfAborted();
      if (lines.push(opening) > MAX_OPENINGS)
        throw new IgnError('TOO_LARGE', `${path}: over the limit of ${MAX_OPENINGS} openings`);
    }
    if (lines.length === 0) throw new IgnError('BAD_BOOK', `${path}: the book has no openings`);
    const digest = { name: basename(path), sha256: await file.sha256() };
    return { digest, size: lines.length, line: (number) => lines[number] };
  } finally {
    await file.close();
  }
}
