import { isUtf8 } from 'node:buffer';
import { IgnError } from '@ign-train/base';

const MAX_JSON_DEPTH = 32;

export function badManifest(cause: string): IgnError {
  return new IgnError('BAD_MANIFEST', cause);
}

function endOfString(text: string, start: number): number {
  for (let end = text.indexOf('"', start + 1); end >= 0; end = text.indexOf('"', end + 1)) {
    let backslashes = 0;
    while (text[end - 1 - backslashes] === '\\') backslashes++;
    if (backslashes % 2 === 0) return end + 1;
  }
  return text.length;
}

/** Calls `visit` for each string and bracket of JSON text. */
function scan(text: string, visit: (start: number, end: number) => void): void {
  for (let start = 0; start < text.length; start++) {
    const mark = text[start];
    if (mark === '"') {
      const end = endOfString(text, start);
      visit(start, end);
      start = end - 1;
    } else if (mark === '{' || mark === '}' || mark === '[' || mark === ']') {
      visit(start, start + 1);
    }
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

/** Runs before the parser, which would spend memory on a wall of brackets. */
function requireShallow(text: string, what: string): void {
  let depth = 0;
  scan(text, (start) => {
    if (text[start] !== '"') depth += '[{'.includes(text[start]) ? 1 : -1;
    if (depth > MAX_JSON_DEPTH) throw badManifest(`${what} is nested deeper than the limit of ${MAX_JSON_DEPTH}`);
  });
}

function parse(text: string, what: string): { value: unknown; isCanonical: boolean } {
  requireShallow(text, what);
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    throw badManifest(`${what} is not valid JSON`);
  }
  const isCanonical = JSON.stringify(value) === text;
  const duplicate = isCanonical ? undefined : duplicateKey(text);
  if (duplicate !== undefined) throw badManifest(`${what} has the duplicate key "${duplicate.slice(0, 80)}"`);
  return { value, isCanonical };
}

/** Parses JSON in any layout, unless a duplicate key would let two parsers read it differently. */
export function parseUnambiguousJson(bytes: Buffer, what: string): unknown {
  return parse(bytes.toString(), what).value;
}

/** Parses JSON that must be spelt exactly as `JSON.stringify` spells it, so that each value has one digest. */
export function parseStrictJson(bytes: Buffer, what: string): unknown {
  const { value, isCanonical } = parse(bytes.toString(), what);
  if (isCanonical && isUtf8(bytes)) return value;
  throw badManifest(`${what} was changed or reformatted after it was written`);
}
