import { IgnError } from '../errors.js';
import { expandPath, expandPaths } from '../patterns.js';
import { didYouMean } from '../suggest.js';
import type { TaskOptions } from '../task.js';
import { leavesOf, valueAt, type Filled, type Leaf, type Options, type OptionsOf } from './option.js';
import { checkValue } from './values.js';

/** It outlives a spread, so options that one function hands on to another are warned about only once. */
const WARNED = Symbol.for('ign-train.warned');
const TASK_OPTIONS: (keyof TaskOptions)[] = ['signal', 'onProgress', 'onWarning'];

type Values = Record<string, unknown>;

const quoted = ({ place }: Pick<Leaf, 'place'>): string => `"${place.join('.')}"`;

function strayWarnings(schema: Options, given: object, leaves: Leaf[], above: string[] = []): string[] {
  return Object.entries(given).flatMap(([name, value]) => {
    const [place, known] = [[...above, name], Object.hasOwn(schema, name) && schema[name]];
    if (value === undefined || TASK_OPTIONS.some((other) => other === name)) return [];
    if (known)
      return known.flat && known.code !== false ? strayWarnings(known.properties!, value ?? {}, leaves, place) : [];
    const meant = leaves.find(({ key, flag }) => key === name || flag === name);
    const hint = meant ? ` (did you mean ${quoted(meant)}?)` : didYouMean(name, Object.keys(schema));
    return `${quoted({ place })} has no effect, as there is no such option${hint}`;
  });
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
  given: Given,
  label: (leaf: Leaf) => string = quoted,
): Promise<Given & Filled<Schema>> {
  const leaves = leavesOf(schema);
  const set = leaves.filter(({ place }) => valueAt(given, place) !== undefined);
  const missing = leaves.find(
    (leaf) => leaf.option.required && leaf.option.default === undefined && !set.includes(leaf),
  );
  if (missing) throw new IgnError(missing.option.code || 'BAD_ARGUMENT', `${label(missing)} is missing`);

  let options: Values = { ...given, [WARNED]: true };
  for (const leaf of set) {
    const value = checkValue(leaf.option, valueAt(given, leaf.place), label(leaf));
    options = withValue(options, leaf.place, await expanded(leaf, value));
  }
  for (const [name, { default: usual, complete }] of Object.entries(schema)) {
    if (usual !== undefined) options[name] ??= typeof usual === 'function' ? usual(options) : usual;
    if (complete) options[name] = complete(options[name] as never, options as never);
  }
  if (!(WARNED in given)) {
    const warnings = strayWarnings(schema, given, leaves);
    for (const leaf of set) {
      const reason = valueAt(given, leaf.place) !== false && (await leaf.option.idle?.(options as never));
      if (reason) warnings.push(`${label(leaf)} has no effect ${reason}`);
    }
    for (const warning of warnings) given.onWarning?.(warning);
  }
  return options as never;
}
