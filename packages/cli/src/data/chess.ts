import {
  ChessFiles,
  chessFormats,
  importChessData,
  inspectChess,
  writeChessFile,
  type ChessBlock,
} from '@ign-train/chess';
import { chessDecoders, chessTable } from '@ign-train/chess/internal';
import { blocksOf } from './blocks.js';
import type { GameData } from './games.js';

export const chessData: GameData = {
  game: 'chess',
  table: chessTable,
  formats: chessFormats,
  decoders: chessDecoders,
  importFiles: importChessData,

  async inspect(input, options) {
    if (typeof input !== 'string') {
      const { games, scoreUnit } = input.index;
      return { games, scoreUnit, ...(await inspectChess(blocksOf<ChessBlock>(input, options), scoreUnit)) };
    }
    const { scoreUnit = 100 } = options;
    const noticed: string[] = [];
    const reader = new ChessFiles([input], {
      ...options,
      onWarning: (text) => noticed.push(text.slice(`${input}: `.length)),
    });
    const found = await inspectChess(reader, scoreUnit);
    const { format, skipped } = reader.files[0];
    return {
      format,
      games: reader.games,
      skipped,
      scoreUnit,
      ...found,
      warnings: [...new Set([...noticed, ...found.warnings])],
    };
  },

  async convert(input, output, options) {
    const blocks = typeof input === 'string' ? new ChessFiles([input], options) : blocksOf<ChessBlock>(input, options);
    const written = await writeChessFile(output, blocks, { ...options, format: options.to });
    return { ...written, skipped: blocks instanceof ChessFiles ? blocks.skipped : 0 };
  },
};
