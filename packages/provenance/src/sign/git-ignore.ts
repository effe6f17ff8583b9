import { appendFile, readFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { toIgnError } from '@ign-train/base/internal';

/** Names a file in the `.gitignore` beside it. The folder need not be a repository yet. */
export async function keepFromGit(path: string): Promise<void> {
  const list = join(dirname(path), '.gitignore');
  const pattern = `/${basename(path).replace(/[\\*?[]/g, '\\$&')}`;
  const text = await readFile(list, 'utf8').catch(() => '');
  if (text.split(/\r?\n/).includes(pattern)) return;
  const line = `${text === '' || text.endsWith('\n') ? '' : '\n'}${pattern}\n`;
  await appendFile(list, line).catch((error) => Promise.reject(toIgnError(error, list)));
}
