// Reading the rows of some of a data set's games.
import type { DataSet } from '@ign-train/core';
import { type Block, sliceBlock } from '@ign-train/core/internal';
import { runsOf, type GameSample } from './sample.js';

export interface StoredGame {
  game: number;
  /** Views of the data set's blocks. */
  parts: Block[];
  /** How many rows of the data set come before this game's. */
  firstRow: number;
}

/** The rows of the games to compare, which may have none. It reads only the blocks where they stand. */
export async function* storedGames(
  dataSet: DataSet,
  { compared: games, lastGames }: Pick<GameSample, 'compared' | 'lastGames'>,
  signal?: AbortSignal,
): AsyncGenerator<StoredGame> {
  let next = 0;
  let row = 0;
  let open: StoredGame | undefined;
  function* closeBelow(game: number): Generator<StoredGame> {
    for (; games[next] < game; next++, open = undefined) yield open ?? { game: games[next], parts: [], firstRow: row };
  }
  for (const [number, lastGame] of lastGames.entries()) {
    if (next === games.length || games[next] > lastGame) continue;
    signal?.throwIfAborted();
    const block = await dataSet.readBlock(number, signal);
    row = dataSet.placeOf(number).firstRow;
    for (const [game, start, end] of runsOf(block)) {
      for (const closed of closeBelow(game)) yield closed;
      if (games[next] === game)
        (open ??= { game, parts: [], firstRow: row }).parts.push(sliceBlock(dataSet.index.columns, block, start, end));
      row += end - start;
    }
  }
  row = dataSet.index.positions;
  yield* closeBelow(Infinity);
}
