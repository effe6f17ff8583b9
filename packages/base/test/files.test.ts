import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratch } from 'test-support';
import { expect, test } from 'vitest';
import { readText, writeAtomic } from '../src/internal.js';

test('a write that fails half way leaves the old file and nothing else', async () => {
  const folder = scratch();
  const path = join(folder, 'a.txt');
  await writeAtomic(path, 'old');
  function* failing() {
    yield 'new';
    throw Object.assign(new Error(), { code: 'ENOSPC' });
  }
  await expect(writeAtomic(path, failing())).rejects.toMatchObject({ code: 'DISK_FULL', kind: 'failure' });
  expect(readFileSync(path, 'utf8')).toBe('old');
  expect(readdirSync(folder)).toEqual(['a.txt']);
});

test.each(['utf8', 'utf16le'] as const)('%s text with a BOM and CRLF reads like clean text', async (encoding) => {
  const path = join(scratch(), 'a.txt');
  writeFileSync(path, '\ufeffa\r\nb\r\n', encoding);
  expect(await readText(path, 100)).toBe('a\nb\n');
  await expect(readText(path, 3)).rejects.toMatchObject({ code: 'TOO_LARGE' });
});
