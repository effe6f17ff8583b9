import { stat } from 'node:fs/promises';
import { IgnError } from '@ign-train/base';
import { toIgnError } from '@ign-train/base/internal';
import { DataFile } from './files/data-file.js';
import { extensionOf } from './files/unpack.js';
import { whatIsRead, type GameData } from './game-data.js';

/** By content, and by extension where that fits several games or none. The last game that fits wins a tie. */
async function gameOfFile(games: GameData[], path: string): Promise<GameData> {
  const listing = (name: string): GameData[] =>
    games.filter(({ formats }) => Object.values(formats).flat().includes(extensionOf(name)));
  // A pipe can be read only once.
  const status = await stat(path).catch((error) => Promise.reject(toIgnError(error, path)));
  if (!status.isFile()) return listing(path)[0] ?? games[0];

  const file = await DataFile.open(path);
  try {
    const found = file.contents({
      async formatOf(input) {
        const head = await input.head();
        const named = listing(input.origin.name);
        const fitting = games.filter((game) => game.recognises(head));
        const namedOnly = named.length === 1 || head.length === 0 ? named[0] : undefined;
        return fitting.findLast((game) => named.includes(game)) ?? fitting.at(-1) ?? namedOnly;
      },
      whatIsRead: games.map(whatIsRead).join('. '),
    });
    for await (const [, game] of found) return game;
    return games[0];
  } finally {
    await file.close();
  }
}

/** The one game that the files are about. */
export async function gameAmong(games: GameData[], paths: string[], format?: string): Promise<GameData> {
  const named = games.find(({ formats }) => format !== undefined && Object.hasOwn(formats, format));
  if (named) return named;
  const first = await gameOfFile(games, paths[0]);
  for (const path of paths.slice(1)) {
    const { game } = await gameOfFile(games, path);
    if (game !== first.game)
      throw new IgnError('WRONG_GAME', `${paths[0]} holds ${first.game}, but ${path} holds ${game}`);
  }
  return first;
}
