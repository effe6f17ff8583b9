import { basename, dirname, extname, isAbsolute, join } from 'node:path';
import { IgnError } from '@ign-train/base';
import { didYouMean, readDocument, readKeys } from '@ign-train/base/internal';
import { loadArchitecture } from '@ign-train/nnue';
import { isDescriptionFile } from '@ign-train/nnue/internal';
import { keysOfStep, recipeKeys, recipeSchema, type DataMix, type Recipe } from './schema.js';

export const namesOf = (mix: DataMix = []): string[] =>
  typeof mix === 'string' || Array.isArray(mix) ? [mix].flat() : Object.keys(mix);

async function readValues(written: Recipe, path: string): Promise<Recipe> {
  const folder = dirname(path);
  const recipe = await readKeys(recipeKeys, { ...written, data: { ...written.data } }, folder);
  for (const [name, step] of Object.entries(recipe.data))
    recipe.data[name] = await readKeys(keysOfStep(step), step, folder, ['data', name]);
  for (const [at, [name, step]] of Object.entries(recipe.data).entries()) {
    const above = Object.keys(recipe.data).slice(0, at);
    if (!('rescore' in step) || above.includes(step.rescore)) continue;
    const cause = `"data.${name}" rescores "${step.rescore}", which is not a data set above it`;
    throw new IgnError('BAD_DOCUMENT', cause + didYouMean(step.rescore, above));
  }
  recipe.out ??= join(folder, 'out', basename(path, extname(path)));
  // An engine that has yet to be built is a path all the same.
  const { build, engine = '' } = written.generations ?? {};
  if (build && !isAbsolute(engine)) recipe.generations!.engine = join(folder, engine);

  const { train } = recipe;
  if (typeof train.arch !== 'string' || isDescriptionFile(train.arch))
    train.arch = (await loadArchitecture(train.arch)).description;
  const known = Object.keys(recipe.data);
  const parts = [train, ...(train.stages ?? [])];
  const heldOut = parts.flatMap(({ validation }) => namesOf(validation));
  for (const name of [...parts.flatMap(({ data }) => namesOf(data)), ...heldOut]) {
    if (known.includes(name)) continue;
    const cause = `"train" names the data set "${name}", which is not under "data"${didYouMean(name, known)}`;
    throw new IgnError('BAD_DOCUMENT', cause);
  }
  train.data ??= known.filter((name) => !heldOut.includes(name));
  return recipe;
}

/** Reads and checks a YAML or JSON recipe. In the result, counts are numbers and paths count from the working folder. */
export async function readRecipe(path: string): Promise<Recipe> {
  return readValues(await readDocument<Recipe>(path, recipeSchema), path).catch((error) => {
    throw error instanceof IgnError ? new IgnError('BAD_DOCUMENT', `${path}: ${error.message}`) : error;
  });
}
