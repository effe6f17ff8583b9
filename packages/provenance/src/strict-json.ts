import { IgnError } from './errors.js';

export const MAX_JSON_DEPTH = 32;

export function badManifest(cause: string): IgnError {
  return new IgnError('BAD_MANIFEST', cause);
}

/** Calls `visit` for each string and bracket of JSON text. */
function scan(text: string, visit: (start: number, end: number) => void): void {
  const marks = /["[\]{}]/g;
  while (marks.test(text)) {
    const start = marks.lastIndex - 1;
    if (text[start] === '"') {
      let end = start + 1;
      while (end < text.length && text[end] !== '"') end += text[end] === '\\' ? 2 : 1;
      marks.lastIndex = end + 1;
    }
    visit(start, marks.lastIndex);
  }
}

function duplicateKey(text: string): string | undefined {
  const open: Set<string>[] = [];
  const colon = /\s*:/y;
  let duplicate: string | undefined;
  scan(text, (start, end) => {
    if ('[{'.includes(text[start])) return open.push(new Set());
    if (text[start] !== '"') return open.pop();
    colon.lastIndex = end;
    if (!colon.test(text)) return;
    const key: string = JSON.parse(text.slice(start, end));
    if (open.at(-1)!.has(key)) duplicate ??= key;
    open.at(-1)!.add(key);
  });
  return duplicate;
}

function isTooDeep(value: unknown, room: number): boolean {
  if (typeof value !== 'object' || value === null) return false;
  if (room === 0) return true;
  for (const key in value) if (isTooDeep((value as Record<string, unknown>)[key], room - 1)) return true;
  return false;
}

/**
 * Parses JSON that must be spelt exactly as `JSON.stringify` spells it. Each value then has one spelling, so no two
 * parsers can read it differently and no byte can change unnoticed.
 */
export function parseStrictJson(bytes: Buffer, what: string): unknown {
  const text = bytes.toString();
  const tooDeep = (): IgnError => badManifest(`${what} is nested deeper than the limit of ${MAX_JSON_DEPTH}`);
  // A wall of brackets is refused before the parser spends memory on it.
  if (/[[]{1000}/.test(text.slice(0, 1 << 16))) throw tooDeep();
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    throw badManifest(`${what} is not valid JSON`);
  }
  if (isTooDeep(value, MAX_JSON_DEPTH)) throw tooDeep();
  if (Buffer.from(JSON.stringify(value)).equals(bytes)) return value;
  const duplicate = duplicateKey(text);
  if (duplicate !== undefined) throw badManifest(`${what} has the duplicate key "${duplicate.slice(0, 80)}"`);
  throw badManifest(`${what} was changed or reformatted after it was written; even an added line end counts`);
}
