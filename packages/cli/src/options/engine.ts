// What the commands that run engines share.
import { option, threadsOption, type Options, type SchemaOf } from '@ign-train/base/internal';
import type { FixedLimit } from '@ign-train/chess';
import { limitSchemas } from '@ign-train/chess/internal';
import { solveSchema } from '@ign-train/reversi/internal';

export const SETTING = { code: 'BAD_SETTING' } as const;

export { engineOptions, PROGRAM } from '@ign-train/play/internal';

export const enginesAtOnce = { ...threadsOption, description: 'engines that play at once', maximum: 1024 };

export const bookOption = option.path('openings, as EPD or PGN');

/** The library finds the defaults, which depend on the game, the engine and the book. The help shows chess's. */
export function playSettings<Values>(
  schemas: Options,
  defaults: (hasBook: boolean) => object = () => ({}),
): SchemaOf<Values> {
  return option.each<Values>(schemas, (name) => {
    const [usual, withBook] = [false, true].map((hasBook) => Reflect.get(defaults(hasBook), name));
    return {
      ...SETTING,
      heading: 'Play:',
      unlessGiven: usual === withBook ? usual?.toString() : `${usual}, or ${withBook} with a book`,
      idle: ({ book }: { book?: string }) => name === 'bookPlies' && !book && 'without a book',
    };
  });
}

export const limitOptions = playSettings<FixedLimit>(limitSchemas);

export const gameOptions = {
  game: option.choice('the game', ['chess', 'reversi'], {
    unlessGiven: 'reversi with an eval.dat or an Edax, or else chess',
  }),
  solve: option.whole('Reversi: play exactly from this many empty squares', {
    ...SETTING,
    maximum: solveSchema.maximum,
    unlessGiven: 'twice the depth',
  }),
};
