// Options as the keys of a YAML or JSON document, such as a recipe.
import { statSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import { expandPaths } from '../patterns.js';
import { helpOf, leavesOf, nest, type Option, type Options, type OptionsOf } from './option.js';
import { checkValue } from './values.js';

/** The JSON Schema of a whole number, which may be written as a count. */
export const COUNT_JSON = {
  type: ['integer', 'string'],
  pattern: '^ *[0-9][0-9_,]*([.][0-9]+)?([eE][+]?[0-9]+)? ?[kKmMbBgG]? *$',
  examples: ['16384', '20m'],
};

const JSON_KEYWORDS = /^(type|enum|items|pattern|examples|multipleOf|(exclusiveM|m)(in|ax)(imum|Items|Length))$/;

/** It has no `default`: a document is read as it was written, and the function that it calls fills those in. */
function jsonOf(option: Option): object {
  const { type, items, properties, json } = option;
  return {
    description: helpOf(option),
    ...Object.fromEntries(Object.entries(option).filter(([keyword]) => JSON_KEYWORDS.test(keyword))),
    ...(type === 'integer' && COUNT_JSON),
    ...(type === 'string' && !option.enum && { minLength: 1 }),
    ...(items?.type === 'string' && { type: ['string', 'array'], minItems: 1 }),
    ...(properties && (type === 'array' ? { items: jsonSchemaOf(properties), minItems: 1 } : jsonSchemaOf(properties))),
    ...json,
  };
}

export function jsonSchemaOf(schema: Options): object {
  const leaves = leavesOf(schema);
  return {
    type: 'object',
    properties: Object.fromEntries(leaves.map(({ key, option }) => [key, jsonOf(option)])),
    required: leaves.filter(({ option }) => option.required).map(({ key }) => key),
    additionalProperties: false,
  };
}

/** The same options under their keys in a document. */
export type Keyed<Schema extends Options> = {
  [Name in keyof Schema as Schema[Name] extends { key: infer Key extends string } ? Key : Name]: Schema[Name];
};

export type KeysOf<Schema extends Options> = Keyed<Schema> extends infer Keys extends Options ? OptionsOf<Keys> : never;

/** The library's options for what a document says. It passes over the keys that the schema lacks. */
export function fromKeys<Schema extends Options>(schema: Schema, keys: object): OptionsOf<Schema> {
  return nest(schema, ({ key }) => Reflect.get(keys, key)) as never;
}

function pathFrom(folder: string, value: unknown, { path, words = [] }: Option): unknown {
  if (typeof value !== 'string' || isAbsolute(value) || words.includes(value)) return value;
  const beside = join(folder, value);
  const isFile = /[\\/]|\.(ya?ml|json|pub)$/i.test(value) || statSync(beside, { throwIfNoEntry: false })?.isFile();
  if (path === 'or name' && !isFile) return value;
  return words.includes(beside.toLowerCase()) ? `./${beside}` : beside;
}

/**
 * Takes a part of a document that fits `jsonSchemaOf(schema)`. In the result, counts are numbers, patterns are expanded,
 * and paths count from the working folder instead of `folder`. `above` are the keys that lead to the part.
 */
export async function readKeys<Part extends object>(
  schema: Options,
  part: Part,
  folder: string,
  above: string[] = [],
): Promise<Part> {
  const values = { ...part } as Record<string, unknown>;
  for (const { key, option } of leavesOf(schema).filter(({ key }) => values[key] !== undefined)) {
    const { properties, path, patterns } = option;
    const place = [...above, key];
    const read = async (item: unknown): Promise<unknown> =>
      properties ? readKeys(properties, item as object, folder, place) : path ? pathFrom(folder, item, option) : item;
    const value = checkValue(option, values[key], `"${place.join('.')}"`);
    values[key] = await (Array.isArray(value) ? Promise.all(value.map(read)) : read(value));
    if (patterns) values[key] = await expandPaths(values[key] as string[]);
  }
  return values as Part;
}
