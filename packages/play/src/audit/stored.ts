// Reading the games of a data set back: their records and their rows.
import { readLimited } from '@ign-train/base/internal';
import type { Block, DataSet } from '@ign-train/core';
import { sliceBlock } from '@ign-train/core/internal';
import { parseRecord, type GameRecord } from '../record.js';
import { runsOf } from './sample.js';

const MAX_RECORDS_BYTES = 500 << 20;

/** Gives the record of a game, if it has a readable one. It is quickest when asked in order. */
export function recordReader(dataSet: DataSet): (game: number) => Promise<GameRecord | undefined> {
  const files = (dataSet.index.attachments ?? []).map((entry) => ({
    entry,
    first: Number(/^games-(\d+)\.jsonl$/.exec(entry.file)?.[1]),
  }));
  let open: { first: number; lines: Promise<string[]> } | undefined;
  return async (game) => {
    const holder = files.findLast(({ first }) => first <= game);
    if (!holder) return undefined;
    if (open?.first !== holder.first) {
      const bytes = readLimited(dataSet.pathOf(holder.entry), MAX_RECORDS_BYTES);
      open = { first: holder.first, lines: bytes.then((text) => text.toString().split('\n')) };
    }
    return parseRecord((await open.lines)[game - holder.first], game);
  };
}

export interface StoredGame {
  game: number;
  /** Views of the data set's blocks. */
  parts: Block[];
  /** How many rows of the data set come before this game's. */
  firstRow: number;
}

/** The rows of these games, which may have none. Both the games and the data set must be in order. */
export async function* storedGames(
  dataSet: DataSet,
  games: number[],
  signal?: AbortSignal,
): AsyncGenerator<StoredGame> {
  let [next, row] = [0, 0];
  let open: StoredGame | undefined;
  function* closeBelow(game: number): Generator<StoredGame> {
    for (; games[next] < game; next++, open = undefined) yield open ?? { game: games[next], parts: [], firstRow: row };
  }
  for await (const block of dataSet) {
    signal?.throwIfAborted();
    for (const [game, start, end] of runsOf(block)) {
      for (const closed of closeBelow(game)) yield closed;
      if (games[next] === game)
        (open ??= { game, parts: [], firstRow: row }).parts.push(sliceBlock(dataSet.index.columns, block, start, end));
      row += end - start;
    }
  }
  yield* closeBelow(Infinity);
}
