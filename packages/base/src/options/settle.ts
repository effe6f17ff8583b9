import { IgnError } from '../errors.js';
import { expandPath, expandPaths } from '../patterns.js';
import { didYouMean } from '../suggest.js';
import type { TaskOptions } from '../task.js';
import { leavesOf, valueAt, type Filled, type Leaf, type Options, type OptionsOf } from './option.js';
import { checkValue } from './values.js';

/** Marks options that have passed a door. It outlives a spread, so one function can hand more than it needs to another. */
const SETTLED = Symbol.for('ign-train.settled');
const TASK_OPTIONS: (keyof TaskOptions)[] = ['signal', 'onProgress', 'onWarning'];

type Values = Record<string, unknown>;

const quoted = ({ place }: Pick<Leaf, 'place'>): string => `"${place.join('.')}"`;

function refuseUnknownKeys(schema: Options, given: object, leaves: Leaf[], above: string[] = []): void {
  for (const [name, value] of Object.entries(given)) {
    if (value === undefined || TASK_OPTIONS.some((other) => other === name)) continue;
    const place = [...above, name];
    if (Object.hasOwn(schema, name)) {
      const { flat, code, properties } = schema[name];
      if (flat && code !== false) refuseUnknownKeys(properties!, Object(value), leaves, place);
      continue;
    }
    const meant = leaves.find(({ key, flag }) => key === name || flag === name);
    const hint = meant ? ` (did you mean ${quoted(meant)}?)` : didYouMean(name, Object.keys(schema));
    throw new IgnError('BAD_ARGUMENT', `there is no option ${quoted({ place })}${hint}`);
  }
}

function nestLoose(schema: Options, given: Values): Values {
  let options = { ...given };
  for (const { place } of leavesOf(schema).filter(({ place }) => schema[place[0]].loose)) {
    const name = place.at(-1)!;
    const value = options[name];
    if (value === undefined) continue;
    if ((valueAt(options, place) ?? value) !== value)
      throw new IgnError('BAD_ARGUMENT', `give "${name}" or ${quoted({ place })}, not both`);
    delete options[name];
    options = withValue(options, place, value);
  }
  return options;
}

function withValue(options: Values, [name, ...rest]: string[], value: unknown): Values {
  return { ...options, [name]: rest.length > 0 ? withValue(Object(options[name]), rest, value) : value };
}

async function expanded({ option }: Leaf, value: unknown): Promise<unknown> {
  if (option.patterns) return expandPaths(value as string[]);
  return option.path === true && typeof value === 'string' ? expandPath(value) : value;
}

/**
 * Checks options against their schema, expands patterns, fills in the defaults, and warns of each option that has no
 * effect. `label` gives an option's name as its user wrote it.
 */
export async function settle<Schema extends Options, Given extends OptionsOf<Schema> & TaskOptions>(
  schema: Schema,
  written: Given,
  label: (leaf: Leaf) => string = quoted,
): Promise<Given & Filled<Schema>> {
  const leaves = leavesOf(schema);
  const given = nestLoose(schema, written);
  const isFirstDoor = !(SETTLED in given);
  if (isFirstDoor) refuseUnknownKeys(schema, given, leaves);
  const set = leaves.filter(({ place }) => valueAt(given, place) !== undefined);
  const missing = leaves.find(
    (leaf) => leaf.option.required && leaf.option.default === undefined && !set.includes(leaf),
  );
  if (missing) throw new IgnError(missing.option.code || 'BAD_ARGUMENT', `${label(missing)} is missing`);

  let options: Values = { ...given, [SETTLED]: true };
  for (const leaf of set) {
    const value = checkValue(leaf.option, valueAt(given, leaf.place), label(leaf));
    options = withValue(options, leaf.place, await expanded(leaf, value));
  }
  for (const [name, { default: usual, complete }] of Object.entries(schema)) {
    if (usual !== undefined) options[name] ??= typeof usual === 'function' ? usual(options) : usual;
    if (complete) options[name] = complete(options[name] as never, options as never);
  }
  for (const leaf of isFirstDoor ? set : []) {
    const reason = valueAt(given, leaf.place) !== false && (await leaf.option.noEffect?.(options as never));
    if (reason) written.onWarning?.(`${label(leaf)} has no effect ${reason}`);
  }
  return options as never;
}
