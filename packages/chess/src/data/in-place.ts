// Data sets whose shards stay in .binpack or viriformat files. The index lists runs of whole chains or games, each of
// which decodes on its own, so training can read them in any order.
import { setImmediate } from 'node:timers/promises';
import { IgnError } from '@ign-train/base';
import { DataSet } from '@ign-train/core';
import { type BlockEntry, type ShardDecoder, borrowBlock } from '@ign-train/core/internal';
import { BLOCK_ROWS, Decoding } from '../formats/format.js';
import { FORMATS, type Format } from '../formats/formats.js';
import { chessCodec, decodeGamesBlock } from '../stored/codec.js';
import { CHESS_COLUMNS, turnBlacksLabels, type ChessBlock, type ChessLayout } from './columns.js';
import { GameFinder } from './games.js';
import { hidePlaceholders } from './placeholders.js';

const ROWS_BETWEEN_PAUSES = 8192;

/** Blocks grow with the data, so that the index of 30 billion positions stays near 20 MB. */
export const inPlaceBlockRows = (bytes: number): number =>
  Math.min(8 * BLOCK_ROWS, Math.max(BLOCK_ROWS, Math.ceil(bytes / 100_000)));

async function decodeBlock(format: Format, bytes: Buffer, entry: BlockEntry, path: string): Promise<ChessBlock> {
  const changed = (at: number, cause: string): IgnError =>
    new IgnError(
      'SHARD_CHANGED',
      `${path}: offset ${entry.offset + at}: ${cause}; the file has changed since it was imported`,
    );
  const block = borrowBlock(CHESS_COLUMNS, entry.rows);
  const decoding = new Decoding(block);
  decoding.games = entry.game;
  decoding.blockRows = ROWS_BETWEEN_PAUSES;
  for (let at = 0; at < bytes.length;) {
    const next = format.decodeRun!(bytes, at, decoding);
    if (typeof next === 'string') throw changed(at, next);
    at = next;
    if (decoding.out.rows >= decoding.blockRows) decoding.blockRows += await setImmediate(ROWS_BETWEEN_PAUSES);
  }
  const { rows, room } = decoding.out;
  if (rows !== entry.rows || room !== block) throw changed(0, `there are ${rows} positions, not ${entry.rows}`);
  turnBlacksLabels(block, { scores: entry.whiteScores === 1, results: entry.whiteResults === 1 });
  hidePlaceholders(block, entry.placeholders ?? 0);
  if (!format.marksGames) new GameFinder().number(block, entry.game);
  return block;
}

const inPlaceDecoders = FORMATS.filter((format) => format.decodeRun).map((format): [string, ShardDecoder] => [
  format.name,
  (bytes, entry, path) => decodeBlock(format, bytes, entry, path),
]);

/** What `DataSet.open` needs for shards of games, and for files that were imported in place. */
export const chessDecoders: Readonly<Record<string, ShardDecoder>> = {
  [chessCodec.format]: decodeGamesBlock,
  ...Object.fromEntries(inPlaceDecoders),
};

/** Opens a chess data set, wherever its shards lie. */
export async function openChessData(folder: string): Promise<DataSet<ChessLayout>> {
  const dataSet = await DataSet.open<ChessLayout>(folder, chessDecoders);
  if (dataSet.index.game === 'chess') return dataSet;
  throw new IgnError('WRONG_GAME', `${folder}: this data set holds ${dataSet.index.game}, not chess`);
}
