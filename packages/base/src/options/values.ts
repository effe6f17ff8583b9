// One option's value: read from a flag's text, and checked.
import { parseCount } from '../counts.js';
import { IgnError } from '../errors.js';
import { didYouMean } from '../suggest.js';
import { typeNames } from '../schema-problems.js';
import { validator } from '../validate.js';
import type { Option, Shape } from './option.js';

export function parseDecimal(text: string): number {
  if (text.trim() && Number.isFinite(Number(text))) return Number(text);
  throw new IgnError('BAD_ARGUMENT', `"${text}" is not a number`);
}

function parseBoolean(text: string): boolean {
  if (/^(true|yes|on|1)$/i.test(text)) return true;
  if (/^(false|no|off|0)$/i.test(text)) return false;
  throw new IgnError('BAD_ARGUMENT', `"${text}" is neither true nor false`);
}

/** `earlier` is what the same flag gave before. */
export function parseFlag({ type, items, enum: choices, parse }: Option, text: string, earlier?: unknown): unknown {
  if (parse) return parse(text, earlier as never);
  if (type === 'integer') return parseCount(text);
  if (type === 'number') return parseDecimal(text);
  if (type === 'boolean') return parseBoolean(text);
  if (type !== 'array') return choices ? text.toLowerCase() : text;
  return items?.type === 'number' ? text.split(/[,:]/).map(parseDecimal) : [earlier ?? [], text].flat();
}

/** The JSON Schema of a value in its plain form. */
function schemaOf({ type, enum: choices, items, minimum, exclusiveMinimum, maximum }: Shape): object {
  if (choices) return { enum: choices };
  const largest = type === 'integer' ? Number.MAX_SAFE_INTEGER : undefined;
  return { type, minimum, exclusiveMinimum, maximum: maximum ?? largest, items: items && schemaOf(items) };
}

/** The same in words. */
function needOf({ type, enum: choices, items, minimum, exclusiveMinimum, maximum }: Shape): string {
  if (choices) return `one of ${choices.join(', ')}`;
  if (items) return `a list in which each is ${needOf(items)}`;
  const bounds = [
    minimum !== undefined && `from ${minimum}`,
    exclusiveMinimum !== undefined && `above ${exclusiveMinimum}`,
    maximum !== undefined && maximum < Number.MAX_SAFE_INTEGER && `to ${maximum}`,
  ];
  return [typeNames[type], ...bounds.filter(Boolean)].join(' ');
}

/**
 * Checks a value, and gives it in its plain form: a count as a number, a lone item as a list, a word in lower case.
 * `label` is the option's name as its user wrote it.
 */
export function checkValue(option: Option, given: unknown, label: string): unknown {
  const { type, words, enum: choices = [], code = 'BAD_ARGUMENT' } = option;
  let value = given;
  if (type === 'array') value = [given].flat();
  else if (typeof given === 'string' && /^(integer|number)$/.test(type) && /^ *\d/.test(given))
    value = type === 'integer' || Number.isNaN(Number(given)) ? parseCount(given) : Number(given);
  else if (typeof given === 'string' && words?.includes(given.toLowerCase())) value = given.toLowerCase();
  if (!code || !validator(schemaOf(option))(value)) return value;
  const found = typeof value === 'number' ? value : JSON.stringify(value);
  throw new IgnError(
    code,
    `${label} must be ${needOf(option)}, not ${found}${didYouMean(String(value), choices.map(String))}`,
  );
}
