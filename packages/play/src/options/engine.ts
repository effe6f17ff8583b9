import { IgnError } from '@ign-train/base';
import { COUNT_JSON, option, REQUIRED, threadsOption, type Options, type SchemaOf } from '@ign-train/base/internal';
import type { OptionValue } from '../engine.js';

function addEngineOption(text: string, earlier: Record<string, OptionValue> = {}): Record<string, OptionValue> {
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
    noEffect: ({ net }: { net?: string }) => net === undefined && 'without a net',
  }),
  options: option.of<Record<string, OptionValue>>('object')('UCI options; the flag may be repeated', {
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

export const SETTING = { code: 'BAD_SETTING' } as const;

export const enginesAtOnce = { ...threadsOption, description: 'engines that play at once', maximum: 1024 };

export const bookOption = option.path('a file of openings');

/** A game's settings as options. The game fills in their defaults, which may depend on the engine and the book. */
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
      noEffect: ({ book }: { book?: string }) => name === 'bookPlies' && !book && 'without a book',
    };
  });
}

const LIMIT = { ...SETTING, heading: 'Play:' } as const;
const MAX_NODES = 2 ** 31 - 1;

export const limitOptions = {
  depth: option.count('search each move to this depth', { ...LIMIT, maximum: 100 }),
  nodes: option.count('search this many nodes for each move', { ...LIMIT, maximum: MAX_NODES }),
  softNodes: option.count('begin no new iteration past this many nodes, in an engine that has such a limit', {
    ...LIMIT,
    maximum: MAX_NODES,
  }),
  solve: option.whole('in a game with a solver: play exactly from this many empty squares', {
    ...LIMIT,
    unlessGiven: 'twice the depth',
  }),
};
