import { existsSync, statSync } from 'node:fs';
import { basename, dirname, extname, isAbsolute, join } from 'node:path';
import { IgnError, parseCount } from '@ign-train/base';
import { didYouMean, readDocument } from '@ign-train/base/internal';
import { BUILTIN } from '../play/builtin-engine.js';
import { COUNT_PATTERN, RANDOM_NET, recipeSchema, type DataMix, type Recipe } from './schema.js';

interface SchemaNode {
  pattern?: string;
  properties?: Record<string, SchemaNode>;
  [keyword: string]: unknown;
}

/** The keys whose values are counts, wherever they stand. */
function countKeys(schema: SchemaNode): string[] {
  const own = Object.entries(schema.properties ?? {}).filter(([, { pattern }]) => pattern === COUNT_PATTERN);
  const below = Object.values(schema).filter((node): node is SchemaNode => typeof node === 'object' && node !== null);
  return [...own.map(([key]) => key), ...below.flatMap(countKeys)];
}

function parseCounts(node: object, keys: Set<string>): void {
  for (const [key, value] of Object.entries(node)) {
    if (typeof value === 'string' && keys.has(key)) Object.assign(node, { [key]: parseCount(value) });
    else if (typeof value === 'object' && key !== 'options') parseCounts(value, keys);
  }
}

export const namesOf = (mix: DataMix = []): string[] =>
  typeof mix === 'string' || Array.isArray(mix) ? [mix].flat() : Object.keys(mix);

/** The words that stand in the place of a path, in any letter case. */
function lowerKeywords(recipe: Recipe): void {
  const { data, generations = {} } = recipe;
  const lower = (holder: object, key: string, word: string): void => {
    if (String(Reflect.get(holder, key)).toLowerCase() === word) Reflect.set(holder, key, word);
  };
  lower(recipe, 'key', 'throwaway');
  lower(generations, 'net', RANDOM_NET);
  for (const key of ['engine', 'teacher']) lower(generations, key, BUILTIN);
  for (const step of Object.values(data)) lower(step, 'generate', BUILTIN);
}

/** Paths in a recipe count from the recipe's folder. */
function resolvePaths(recipe: Recipe, path: string): void {
  const beside = (file: string): string => (isAbsolute(file) ? file : join(dirname(path), file));
  const update = (holder: object, keys: string[], resolve = beside): void => {
    for (const [key, value] of Object.entries(holder)) {
      if (keys.includes(key))
        Object.assign(holder, { [key]: Array.isArray(value) ? value.map(resolve) : resolve(value) });
    }
  };
  // These may also be names: builtin, a program on the PATH, a built-in policy, a key's id.
  const ifFile = (name: string): string =>
    /[\\/]|\.(ya?ml|json|pub)$/i.test(name) || (existsSync(beside(name)) && statSync(beside(name)).isFile())
      ? beside(name)
      : name;
  recipe.out ??= join('out', basename(path, extname(path)));
  update(recipe, recipe.key === 'throwaway' ? ['out'] : ['out', 'key']);
  for (const step of Object.values(recipe.data)) {
    update(step, ['import', 'folder', 'net', 'book']);
    update(step, ['generate'], ifFile);
  }
  update(recipe.train, ['from']);
  if (recipe.generations) {
    const { generations } = recipe;
    if (generations.net !== RANDOM_NET) update(generations, ['net']);
    update(generations, ['teacher'], ifFile);
    update(generations, ['engine'], generations.build ? beside : ifFile);
    for (const step of [generations.generate, generations.match]) update(step, ['book']);
  }
  update(recipe.check ?? {}, ['policy', 'trust'], ifFile);
}

/** Reads and checks a YAML or JSON recipe. In the result, counts are numbers and paths count from the working folder. */
export async function readRecipe(path: string): Promise<Recipe> {
  const recipe = await readDocument<Recipe>(path, recipeSchema);
  const fail = (message: string): never => {
    throw new IgnError('BAD_DOCUMENT', `${path}: ${message}`);
  };
  try {
    parseCounts(recipe, new Set(countKeys(recipeSchema as SchemaNode)));
  } catch (error) {
    fail((error as Error).message);
  }
  recipe.data ??= {};
  const { data, validation, stages = [] } = recipe.train;
  const known = Object.keys(recipe.data);
  for (const name of [data, validation, ...stages.map((stage) => stage.data)].flatMap((mix) => namesOf(mix))) {
    if (known.includes(name)) continue;
    fail(`"train" names the data set "${name}", which is not under "data"${didYouMean(name, known)}`);
  }
  recipe.train.data ??= known.filter((name) => !namesOf(validation).includes(name));
  lowerKeywords(recipe);
  resolvePaths(recipe, path);
  return recipe;
}
