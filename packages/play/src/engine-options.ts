import { IgnError } from '@ign-train/base';
import { COUNT_JSON, option, REQUIRED } from '@ign-train/base/internal';
import type { OptionValue } from './engine.js';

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
    idle: ({ net }: { net?: string }) => net === undefined && 'without a net',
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
