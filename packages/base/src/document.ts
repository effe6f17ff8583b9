import { createRequire } from 'node:module';
import type { Document, Node } from 'yaml';
import { IgnError } from './errors.js';
import { readText } from './text.js';
import { validator } from './validate.js';

const MAX_DOCUMENT_BYTES = 1 << 20;

/** The offset of the key or list item that `path` ends in, or of the nearest one above it. */
function offsetOf(yaml: typeof import('yaml'), document: Document, path: string[]): number {
  let node: unknown = document.contents;
  let offset = 0;
  for (const key of path) {
    const pair = yaml.isMap(node) ? node.items.find((item) => String(item.key) === key) : undefined;
    const marker = pair ? pair.key : yaml.isSeq(node) ? node.items[Number(key)] : undefined;
    if (!yaml.isNode(marker)) break;
    offset = marker.range?.[0] ?? offset;
    node = pair ? pair.value : marker;
  }
  return offset;
}

/** What copying from a web page or a chat leaves behind, for which the parser's own message is no help. */
function pastingFault(text: string): string | undefined {
  if (/^```/m.test(text)) return 'remove the ``` lines around it';
  if (/(^ *|:)\u00a0/m.test(text)) return 'it has a non-breaking space where a plain one belongs';
  return /^\s*\/\//m.test(text) ? 'a comment starts with #, not //' : undefined;
}

/**
 * Reads a YAML or JSON file of up to 1 MiB, checks it against a JSON Schema (2020-12) and fills in the schema's
 * defaults. An error has the code `BAD_DOCUMENT` and names the file, the line and the key.
 */
export async function readDocument<T>(path: string, schema: object): Promise<T> {
  const [text, yaml, problemOf] = await Promise.all([
    readText(path, MAX_DOCUMENT_BYTES),
    import('yaml').then((module) => module.default),
    validator(schema),
  ]);
  const lineCounter = new yaml.LineCounter();
  const fail = (offset: number, message: string): never => {
    throw new IgnError('BAD_DOCUMENT', `${path}:${lineCounter.linePos(offset).line}: ${message}`);
  };

  const document = yaml.parseDocument(text, { lineCounter, prettyErrors: false, stringKeys: true, uniqueKeys: false });
  for (const { code, pos, message } of [...document.errors, ...document.warnings]) {
    if (code === 'MULTIPLE_DOCS') fail(pos[0], 'a second document starts here; the file must hold one');
    fail(pos[0], `not valid YAML or JSON: ${pastingFault(text) ?? message}`);
  }
  // The parser's own check compares each key with all before it.
  yaml.visit(document, {
    Map(_, { items }) {
      const keys = new Set<string>();
      for (const { key } of items) {
        if (keys.has(String(key))) fail((key as Node).range![0], `the key "${key}" appears twice`);
        keys.add(String(key));
      }
    },
  });
  let value: unknown;
  try {
    value = document.toJS();
    JSON.stringify(value); // An alias can make a value that contains itself.
  } catch (error) {
    fail(0, (error as Error).message.split('\n')[0]);
  }
  if (value === null) fail(0, 'the file is empty');
  const problem = problemOf(value);
  if (problem) fail(offsetOf(yaml, document, problem.path), problem.message);
  return value as T;
}

/** YAML as people write it: a short map, or a list of plain values, stands on one line. */
export function toYaml(value: object): string {
  const yaml: typeof import('yaml') = createRequire(import.meta.url)('yaml');
  const document = new yaml.Document(value, { aliasDuplicateObjects: false });
  yaml.visit(document, {
    Collection(_, node) {
      node.flow = JSON.stringify(node).length < 100 || (yaml.isSeq(node) && node.items.every(yaml.isScalar));
    },
  });
  return document.toString({ lineWidth: 0, flowCollectionPadding: false }).trimEnd();
}
