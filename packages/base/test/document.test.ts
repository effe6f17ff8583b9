import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratch } from 'test-support';
import { expect, test } from 'vitest';
import { readDocument } from '../src/internal.js';
import { count, listOf, oneOf, record, text } from '../src/schema-parts.js';

const stage = record({ positions: count }, { schedule: oneOf('cosine', 'step') });
const schema = record(
  { name: text },
  { batchSize: { ...count, default: 8 }, stages: listOf({ anyOf: [text, stage] }) },
);

function read(content: string | Buffer) {
  const path = join(scratch(), 'r.yaml');
  writeFileSync(path, content);
  return readDocument(path, schema);
}

test.for([
  ['YAML', 'name: a # comment\n'],
  ['a BOM and CRLF', '\ufeff\r\nname: a\r\n\r\n'],
  ['UTF-16', Buffer.from('\ufeffname: a\r\n', 'utf16le')],
  ['JSON indented with tabs', '{\n\t"name": "a"\n}'],
] as const)('reads %s and fills in defaults', async ([, content]) => {
  expect(await read(content)).toEqual({ name: 'a', batchSize: 8 });
});

test.for([
  ['name: a\nbatch_size: 3', 'r.yaml:2: unknown key "batch_size" (did you mean "batchSize"?)'],
  ['\nnmae: a', 'r.yaml:2: unknown key "nmae" (did you mean "name"?)'],
  [
    'name: a\nstages:\n  - x\n  - positons: 1',
    'r.yaml:4: unknown key "positons" in "stages.1" (did you mean "positions"?)',
  ],
  ['name: a\nstages:\n  - positions: 1\n    schedule: cosin', ':4: "stages.0.schedule" must be one of cosine, step'],
  ['name: a\nname: b', 'r.yaml:2: the key "name" appears twice'],
  ['{"name": "a",\n"name": "b"}', 'r.yaml:2: the key "name" appears twice'],
  ['name: 2.10', 'must be text, not 2.1; put it in quotes'],
  ['batchSize: 1', 'the key "name" is missing'],
  ['```yaml\nname: a\n```', 'remove the ``` lines'],
  ['name:\u00a0a\nbatchSize: 1', 'non-breaking space'],
  ['# nothing', 'the file is empty'],
  ['name: a\n---\nname: b', 'r.yaml:2: a second document'],
  ['name: a\nstages: &s [*s]', 'circular'],
])('refuses %j', async ([content, message]) => {
  await expect(read(content)).rejects.toMatchObject({
    code: 'BAD_DOCUMENT',
    message: expect.stringContaining(message),
  });
});
