// Patterns are expanded here, because cmd.exe does not, and a recipe meets no shell.
import { existsSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { IgnError } from './errors.js';

const WILDCARD = /[*?[{]/;

/** The paths that match, sorted. The folders at the pattern's start that exist are taken as they are written. */
export async function matchPattern(pattern: string, { dot = false } = {}): Promise<string[]> {
  let cwd = dirname(pattern);
  // A folder that is really named `*` must not hide the others.
  while (cwd !== dirname(cwd) && (!existsSync(cwd) || /[*?]|\{.*,/.test(cwd))) cwd = dirname(cwd);
  // Brackets in a name such as `games (old)` are no group, unless a sign makes them one, as in `@(a|b)`.
  const rest = relative(cwd, pattern)
    .replaceAll(sep, '/')
    .replace(/(?<![@!+])\(([^()]*)\)/g, '\\($1\\)');
  const { glob } = await import('tinyglobby');
  const matches = await glob(rest, { expandDirectories: false, onlyFiles: false, dot, cwd });
  return matches.map((path) => join(cwd, path.replace(/\/$/, ''))).sort();
}

/** The files and folders that a pattern matches, or undefined if it is none. A path that exists is no pattern. */
async function matchesOf(path: unknown, wildcard: RegExp): Promise<string[] | undefined> {
  return typeof path === 'string' && wildcard.test(path) && !existsSync(path) ? matchPattern(path) : undefined;
}

/** Puts in place of each pattern what it matches. */
export async function expandPaths<Other = never>(paths: (string | Other)[]): Promise<(string | Other)[]> {
  const expanded: (string | Other)[][] = [];
  for (const path of paths) {
    const matches = (await matchesOf(path, WILDCARD)) ?? [path];
    if (matches.length === 0) throw new IgnError('NO_MATCH', `no file or folder matches ${path}`);
    expanded.push(matches);
  }
  return expanded.flat();
}

/** For the place of one path, which may name an output. So brackets are no pattern, and nothing need match. */
export async function expandPath(path: string): Promise<string> {
  const [first = path, second] = (await matchesOf(path, /[*?]/)) ?? [];
  if (second) throw new IgnError('BAD_ARGUMENT', `${path} matches both ${first} and ${second}; name one`);
  return first;
}
