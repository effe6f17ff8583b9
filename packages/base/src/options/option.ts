// One declaration of an option gives its flag, its help, its recipe key, its TypeScript type and its default.
import type { ErrorCode } from '../error-codes.js';
import { defaultThreads } from '../threads.js';

/** The keywords of JSON Schema that say which values fit. An `integer` may also be written as a count such as `20m`. */
export interface Shape {
  type: 'integer' | 'number' | 'boolean' | 'string' | 'array' | 'object';
  enum?: readonly unknown[];
  minimum?: number;
  exclusiveMinimum?: number;
  maximum?: number;
  items?: Shape;
}

/** The functions among these are given the command's options, in the form that the library takes. */
export interface Traits<Value = unknown> extends Partial<Shape> {
  /** With a `default` as well, only the TypeScript type asks for it. */
  required?: boolean;
  default?: Value | ((options: never) => Value);
  /** What the help says of a default that is not a constant. */
  unlessGiven?: string;
  /** Gives the value to use, for one that borrows from other options. */
  complete?: (value: never, options: never) => unknown;
  /** Ends the warning "... has no effect", where that is so. */
  noEffect?: (options: never) => string | false | undefined | Promise<string | false | undefined>;
  /** It never changes the result, so it does not name a recipe's step. */
  neutral?: boolean;
  /** Of the error for a value that does not fit: `BAD_ARGUMENT` unless given. False leaves the check to the value's user. */
  code?: ErrorCode | false;

  /** In a recipe, a path counts from the recipe's folder. With `or name`, only a value that looks like a file does. */
  path?: boolean | 'or name';
  /** Words that stand in the place of a path, in any letter case. */
  words?: readonly string[];
  /** Patterns among the paths are expanded. */
  patterns?: boolean;

  /** The flag, where it is not the option's name with dashes. False for an option that has none. */
  flag?: string | false;
  /** The command takes it by its position. */
  argument?: boolean;
  /** Stands for the value in the help. A switch has an empty one. */
  placeholder?: string;
  /** The part of the help that lists it. */
  heading?: string;
  /** The environment variable that stands in for the flag. */
  env?: string;
  /** Reads the flag's text. `earlier` is what the same flag gave before. */
  parse?: (text: string, earlier: never) => Value;
  /** Makes the value from the file that the flag names. */
  load?: (path: string) => Promise<Value>;

  /** The recipe's key, where it is not the option's name. */
  key?: string;
  /** More JSON Schema for that key. */
  json?: object;
  /** The keys of a value that is an object, or of each object in a list. */
  properties?: Options;
  /** Only the library nests these `properties`. Flags and recipes have them side by side with the other options. */
  flat?: boolean;
  /** The library takes these `properties` either way: nested, or beside the other options. */
  loose?: boolean;
}

export interface Option<Value = unknown> extends Traits<Value> {
  description: string;
  type: Shape['type'];
  /** Never set: it carries the type. */
  readonly value?: Value;
}

/** By their names in the library. */
export type Options = Readonly<Record<string, Option>>;

export type SchemaOf<Values> = { [Name in keyof Values]-?: Option<Values[Name]> };

type ValueOf<One extends Option> = Exclude<One['value'], undefined>;
type NamesWith<Schema, Trait> = { [Name in keyof Schema]: Schema[Name] extends Trait ? Name : never }[keyof Schema];

type Loose<Schema extends Options> = [NamesWith<Schema, { loose: true }>] extends [never]
  ? unknown
  : ValueOf<Schema[NamesWith<Schema, { loose: true }>]>;

/** What a caller gives. `Apart` are those that the function takes as arguments of their own. */
export type OptionsOf<Schema extends Options, Apart = never> = Loose<Schema> & {
  [Name in Exclude<NamesWith<Schema, { required: true }>, Apart>]: ValueOf<Schema[Name]>;
} & { [Name in Exclude<keyof Schema, NamesWith<Schema, { required: true }> | Apart>]?: ValueOf<Schema[Name]> };

/** What `settle` is sure to have filled in. */
export type Filled<Schema extends Options> = {
  [Name in NamesWith<Schema, { default: unknown }>]: ValueOf<Schema[Name]>;
} & {
  [Name in NamesWith<Schema, { complete: unknown }>]: ReturnType<NonNullable<Schema[Name]['complete']>>;
};

type Maker<Value> = <const More extends Traits<Value> = object>(
  description: string,
  more?: More,
) => Option<Value> & More;

function maker<Value>(usual: Traits<Value> & Shape): Maker<Value> {
  return (description, more) => ({ description, ...usual, ...more }) as never;
}

const strings = { type: 'array', items: { type: 'string' } } as const;

/** Makes options. Each function takes the help's text, and then any more traits. */
export const option = {
  text: maker<string>({ type: 'string' }),
  texts: maker<string[]>(strings),
  path: maker<string>({ type: 'string', path: true }),
  paths: maker<string[]>({ ...strings, path: true, patterns: true }),
  /** A whole number from 1. */
  count: maker<number>({ type: 'integer', minimum: 1 }),
  /** A whole number from 0. */
  whole: maker<number>({ type: 'integer', minimum: 0 }),
  number: maker<number>({ type: 'number' }),
  toggle: maker<boolean>({ type: 'boolean', placeholder: '' }),

  choice: <const Word extends string, const More extends Traits<NoInfer<Word>> = object>(
    description: string,
    words: readonly Word[],
    more?: More,
  ): Option<Word> & More => maker<Word>({ type: 'string', enum: words })(description, more),

  /** For a value of another type: `option.of<Stratum[]>('array')('strata', { parse })`. */
  of: <Value>(type: Shape['type']): Maker<Value> => maker<Value>({ type }),

  /** Options that the library takes as one object. */
  group: <Schema extends Options, const More extends Traits = object>(
    properties: Schema,
    more?: More,
  ): Option<OptionsOf<Schema>> & More & { properties: Schema } =>
    ({ description: '', type: 'object', flat: true, properties, ...more }) as never,

  /** Options whose types an interface has, each with the traits that `more` gives for its name. */
  each: <Values>(schemas: Options, more: (name: string) => Traits): SchemaOf<Values> =>
    Object.fromEntries(Object.entries(schemas).map(([name, one]) => [name, { ...one, ...more(name) }])) as never,
};

export const REQUIRED = { required: true } as const;
export const ARGUMENT = { required: true, argument: true } as const;

export const threadsOption = option.count('threads to work with; they never change the result', {
  default: () => defaultThreads(),
  unlessGiven: 'one for each core',
  neutral: true,
});

/** For a command that writes a single file. */
export const forceOption = option.toggle('replace a file that exists, instead of keeping it as NAME.bak');

export interface Leaf {
  option: Option;
  /** The names that lead to it in the library's options. */
  place: string[];
  /** Without its dashes. */
  flag: string | false;
  key: string;
}

/** The options side by side, as flags and recipes have them. */
export function leavesOf(schema: Options, above: string[] = []): Leaf[] {
  return Object.entries(schema).flatMap(([name, option]) => {
    const place = [...above, name];
    if (option.flat) return leavesOf(option.properties!, place);
    const { flag = name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`), key = name } = option;
    return { option, place, flag, key };
  });
}

/** Makes the library's options from values that stand side by side. */
export function nest(schema: Options, valueOf: (leaf: Leaf) => unknown): Record<string, unknown> {
  const options: Record<string, unknown> = {};
  for (const leaf of leavesOf(schema)) {
    const holder = leaf.place.slice(0, -1).reduce((outer, name) => (outer[name] ??= {}) as typeof options, options);
    const value = valueOf(leaf);
    if (value !== undefined) holder[leaf.place.at(-1)!] = value;
  }
  return options;
}

export function valueAt(options: object, place: string[]): unknown {
  return place.reduce<unknown>((outer, name) => Object(outer)[name], options) ?? undefined;
}

/** The help's text: the description, with the choices and the default. */
export function helpOf({ description, enum: choices, default: usual, unlessGiven }: Option): string {
  const note = unlessGiven ?? (typeof usual === 'function' ? undefined : usual);
  return `${description}${choices ? `: ${choices.join(', ')}` : ''}${note === undefined ? '' : ` (default: ${note})`}`;
}
