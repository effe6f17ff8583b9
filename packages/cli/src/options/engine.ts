// What the commands that run engines share.
import { IgnError } from '@ign-train/base';
import { COUNT_JSON, option, REQUIRED, threadsOption, type Options, type SchemaOf } from '@ign-train/base/internal';
import type { FixedLimit, UciValue } from '@ign-train/chess';
import { limitSchemas } from '@ign-train/chess/internal';
import { solveSchema } from '@ign-train/reversi/internal';

export const SETTING = { code: 'BAD_SETTING' } as const;

function addEngineOption(text: string, earlier: Record<string, UciValue> = {}): Record<string, UciValue> {
  const [, name, value] = /^\s*([^=]*[^=\s])\s*=(.*)$/s.exec(text) ?? [];
  if (name) return { ...earlier, [name]: value };
  throw new IgnError('BAD_ARGUMENT', 'expected NAME=VALUE, such as Hash=64');
}

export const PROGRAM = { path: 'or name', words: ['builtin'] } as const;

export const engineOptions = {
  engine: option.path('the engine: a path, a name on the PATH, or builtin', { ...REQUIRED, ...PROGRAM }),
  net: option.path('the net for the engine to load, or the one that it embeds'),
  arch: option.path("the net's architecture or description, if it has neither a header nor a manifest", {
    path: 'or name',
    idle: ({ net }: { net?: string }) => net === undefined && 'without a net',
  }),
  options: option.of<Record<string, UciValue>>('object')('UCI options; the flag may be repeated', {
    flag: 'option',
    placeholder: '<name=value>',
    parse: addEngineOption,
    json: { additionalProperties: { type: ['string', 'number', 'boolean'] } },
  }),
  timeout: option.number('the most seconds to wait for an answer', {
    exclusiveMinimum: 0,
    placeholder: '<seconds>',
    unlessGiven: '10, more for deep searches',
    neutral: true,
    json: { ...COUNT_JSON, type: ['number', 'string'] },
  }),
};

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
