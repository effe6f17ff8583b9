import { IgnError } from '@ign-train/base';
import { blocksOf, givenFlag, type GameData, type ReadOptions } from '@ign-train/core/internal';
import { reversiDecoders } from './codec.js';
import { isAboutReversi, reversiFormats } from './formats.js';
import type { ReversiBlock } from './layout.js';
import { importReversiData, ReversiFiles } from './read.js';
import { inspectReversi, reversiTable } from './table.js';

function refuseChessOptions(path: string, options: ReadOptions): void {
  const flag = givenFlag({
    ...options,
    solve: undefined,
    blackScores: undefined,
    moverScores: undefined,
    scoreUnit: undefined,
  });
  if (flag) throw new IgnError('BAD_ARGUMENT', `${path}: ${flag} is for chess, and this is Reversi data`);
}

export const reversiData: GameData = {
  game: 'reversi',
  title: 'Reversi',
  table: reversiTable,
  formats: reversiFormats,
  decoders: reversiDecoders,
  recognises: isAboutReversi,

  async importFiles(paths, folder, options) {
    if (options.inPlace) throw new IgnError('NOT_IN_PLACE', `${paths[0]}: Reversi files cannot be imported in place`);
    refuseChessOptions(paths[0], options);
    return importReversiData(paths, folder, options);
  },

  async inspect(input, options) {
    if (typeof input !== 'string') {
      return { games: input.index.games, ...(await inspectReversi(blocksOf<ReversiBlock>(input, options))) };
    }
    refuseChessOptions(input, options);
    const reader = new ReversiFiles([input], options);
    const found = await inspectReversi(reader);
    const { format, skipped } = reader.files[0];
    return { format, games: reader.games, skipped, unfinishedGames: reader.unfinished, ...found };
  },
};
