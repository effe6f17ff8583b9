import { existsSync } from 'node:fs';
import { appendFile } from 'node:fs/promises';
import { join } from 'node:path';
import { readText, settle, writeAtomic, type OptionsOf } from '@ign-train/base/internal';
import { initOptions } from '../options/project.js';
import { recipeSchema } from '../recipe/schema.js';
import { policy, recipes, SCHEMA_FILE, workflow } from './templates.js';

export type InitOptions = OptionsOf<typeof initOptions, 'dir'>;

/** Writes a recipe, its schema, a policy and a CI workflow, and makes git ignore private keys. It overwrites nothing. */
export async function init(folder: string, options: InitOptions = {}): Promise<{ written: string[]; kept: string[] }> {
  const { game, engineName, action } = await settle(initOptions, options);
  const files = {
    'recipe.yaml': recipes[game](engineName),
    [SCHEMA_FILE]: `${JSON.stringify(recipeSchema, null, 2)}\n`,
    'policy.yaml': policy(engineName),
    '.github/workflows/ign-check.yml': workflow(action),
  };
  const result = { written: [] as string[], kept: [] as string[] };
  for (const [name, content] of Object.entries(files)) {
    const path = join(folder, name);
    const exists = existsSync(path);
    if (!exists) await writeAtomic(path, content);
    result[exists ? 'kept' : 'written'].push(path);
  }

  const ignoreFile = join(folder, '.gitignore');
  const ignored = existsSync(ignoreFile) ? await readText(ignoreFile, 1 << 20) : '';
  if (!/^\*\.key\s*$/m.test(ignored)) {
    await appendFile(ignoreFile, `${/[^\n]$/.test(ignored) ? '\n' : ''}*.key\n`);
    result.written.push(ignoreFile);
  }
  return result;
}
