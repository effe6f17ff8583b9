import { IgnError } from '@ign-train/base';
import { blocksOf, givenFlag, type GameData, type ReadOptions } from '@ign-train/core/internal';
import { FORMATS, chessFormats } from '../formats/formats.js';
import type { ChessBlock } from './columns.js';
import { importChessData } from './import.js';
import { chessDecoders } from './in-place.js';
import { inspectChess, surveyChess } from './inspect.js';
import { ChessFiles } from './read.js';
import { withoutPlaceholders } from './stored-labels.js';
import { chessTable } from './table.js';
import { writeChessFile } from './write.js';

function forChess<Options extends ReadOptions>(path: string, options: Options): Options {
  const flag = givenFlag({ solve: options.solve, blackScores: options.blackScores });
  if (!flag) return options;
  throw new IgnError('BAD_ARGUMENT', `${path}: ${flag} is for Reversi, and this is chess data`);
}

export const chessData: GameData = {
  game: 'chess',
  title: 'chess',
  table: chessTable,
  formats: chessFormats,
  decoders: chessDecoders,
  recognises: (head) => FORMATS.some((format) => format.recognises(head)),
  importFiles: async (paths, folder, options) => importChessData(paths, folder, forChess(paths[0], options)),

  async inspect(input, options) {
    if (typeof input !== 'string') {
      const { games, scoreUnit, printedUnit } = input.index;
      return {
        games,
        scoreUnit,
        ...(await inspectChess(blocksOf<ChessBlock>(input, options), printedUnit ?? scoreUnit)),
      };
    }
    // The reader checks the labels itself, and knows which options they were read with.
    const noticed: string[] = [];
    const reader = new ChessFiles([input], {
      ...forChess(input, options),
      onWarning: (text) => noticed.push(text.replace(`${input}: `, '')),
    });
    const found = await surveyChess(reader, () => reader.unit!.scoreUnit);
    const { format, skipped, forfeits } = reader.files[0];
    const counts = { games: reader.games, skipped, ...(forfeits && { forfeits }) };
    return {
      format,
      ...counts,
      scoreUnit: reader.unit!.scoreUnit,
      ...found,
      warnings: [...noticed, ...found.warnings],
    };
  },

  async convert(input, output, options) {
    const blocks =
      typeof input === 'string'
        ? new ChessFiles([input], forChess(input, options))
        : Object.assign(withoutPlaceholders(blocksOf<ChessBlock>(input, options)), { unit: input.index });
    const written = await writeChessFile(output, blocks, { ...options, format: options.to });
    return { ...written, skipped: blocks instanceof ChessFiles ? blocks.skipped : 0 };
  },
};
