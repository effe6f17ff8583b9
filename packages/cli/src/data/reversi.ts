import { IgnError } from '@ign-train/base';
import { importReversiData, inspectReversi, ReversiFiles, reversiFormats, type ReversiBlock } from '@ign-train/reversi';
import { reversiTable, sniffReversiFormat } from '@ign-train/reversi/internal';
import { blocksOf } from './blocks.js';
import type { GameData, ReadOptions } from './games.js';

function refuseChessOptions(path: string, { whiteResults, scoreUnit }: ReadOptions): void {
  if (!whiteResults && scoreUnit === undefined) return;
  const flag = whiteResults ? '--white-results' : '--score-unit';
  throw new IgnError('BAD_ARGUMENT', `${path}: ${flag} is for chess, and this is Reversi data`);
}

export function originOfFormats(formats: (string | undefined)[]): string | undefined {
  return formats.every((format) => format === 'wthor') ? "WTHOR games (Fédération Française d'Othello)" : undefined;
}

export const reversiData: GameData = {
  game: 'reversi',
  table: reversiTable,
  formats: reversiFormats,
  recognises: async (path) => (await sniffReversiFormat(path)) !== undefined,

  async importFiles(paths, folder, options) {
    if (options.inPlace) throw new IgnError('NOT_IN_PLACE', `${paths[0]}: Reversi files cannot be imported in place`);
    refuseChessOptions(paths[0], options);
    const imported = await importReversiData(paths, folder, options);
    return { ...imported, origin: originOfFormats(imported.files.map(({ format }) => format)) };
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
