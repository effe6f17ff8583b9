import { lstatSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import { IgnError } from '@ign-train/base';
import { MANIFEST_SUFFIX } from './read.js';

/** Expands `*` and `**` where no shell did, and leaves manifests out. A pattern that matches nothing is an error. */
export async function expandPatterns(patterns: string[]): Promise<string[]> {
  const paths = new Set<string>();
  for (const pattern of patterns) {
    if (lstatSync(pattern, { throwIfNoEntry: false })) {
      const isManifest = pattern.endsWith(MANIFEST_SUFFIX) && !pattern.endsWith(`manifest${MANIFEST_SUFFIX}`);
      paths.add(isManifest ? pattern.slice(0, -MANIFEST_SUFFIX.length) : pattern);
      continue;
    }
    if (!/[*?[{]/.test(pattern)) throw new IgnError('FILE_NOT_FOUND', `${pattern}: no such file or folder`);
    const { glob } = await import('tinyglobby');
    const matches = await glob(pattern, {
      absolute: isAbsolute(pattern),
      dot: true,
      expandDirectories: false,
      ignore: ['**/.git/**', '**/node_modules/**'],
    });
    const nets = matches.filter((path) => !path.endsWith(MANIFEST_SUFFIX)).sort();
    if (nets.length === 0) throw new IgnError('NO_MATCH', `no file matches ${pattern}`);
    for (const path of nets) paths.add(path);
  }
  if (paths.size === 0) throw new IgnError('NO_MATCH', 'name at least one net');
  return [...paths];
}
