import { type ShardDecoder, allocateBlock, borrowBlock, type GameCodec } from '@ign-train/core/internal';
import { nativeGamesDecoder } from '@ign-train/kernels/internal';
import { CHESS_COLUMNS } from '../data/columns.js';
import { visitsKind } from '../data/visits.js';
import { decodeGames } from './decode.js';
import { GamesEncoder } from './encode.js';

export const chessCodec: GameCodec = {
  format: 'chess-games',
  columns: visitsKind().columns,
  encoder: (columns) => new GamesEncoder('visits' in columns),
  decodePlies(bytes, count, columns) {
    const plies = allocateBlock({ ...columns, kept: { type: 'uint8' } }, count);
    decodeGames(bytes, plies);
    return plies;
  },
};

export const decodeGamesBlock: ShardDecoder = (bytes, { rows }, _, columns) => {
  const hasVisits = 'visits' in columns;
  const block = hasVisits ? allocateBlock(chessCodec.columns, rows) : borrowBlock(CHESS_COLUMNS, rows);
  // What the native decoder refuses, its twin says why.
  if (hasVisits || !nativeGamesDecoder()?.(bytes, block)) decodeGames(bytes, block);
  return block;
};
