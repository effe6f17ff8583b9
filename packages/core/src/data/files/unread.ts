// Names for files that people bring and no reader takes.
import type { Input } from './input.js';
import { extensionOf } from './unpack.js';

/** Formats of this field that have no mark of their own. */
const BY_EXTENSION: Record<string, string> = {
  '.cbh': 'a ChessBase database',
  '.cbv': 'a ChessBase archive',
  '.2cbh': 'a ChessBase database',
  '.ctg': 'a ChessBase book',
  '.abk': 'an Arena book',
  '.si4': 'a Scid database',
  '.si5': 'a Scid database',
  '.rtbw': 'a Syzygy table',
  '.sgf': 'an SGF file',
  '.jou': "WTHOR's list of players",
  '.trn': "WTHOR's list of tournaments",
  '.nnue': 'a net',
  '.onnx': 'a net',
  '.ckpt': 'a checkpoint',
};

const ADVICE: Record<string, string> = {
  xlsx: 'save it as CSV',
  ods: 'save it as CSV',
  cfb: 'save it as CSV',
  parquet: 'convert it to CSV',
  ...Object.fromEntries(['xz', '7z', 'rar', 'lz', 'lz4', 'Z'].map((packing) => [packing, 'unpack it first'])),
};

/** Leela's records have a fixed size, and start with their version and the kind of their input. */
const isLeelaChunk = (head: Buffer): boolean =>
  Object.entries({ 3: 8276, 4: 8292, 5: 8308, 6: 8356 }).some(
    ([version, size]) =>
      head.length >= size &&
      head.readUInt32LE(0) === Number(version) &&
      (head.length < size + 4 || head.readUInt32LE(size) === Number(version)),
  );

/** Polyglot's entries have 16 bytes and are sorted by their first eight. */
function isPolyglotBook(head: Buffer): boolean {
  const keyAt = (entry: number): bigint => head.readBigUInt64BE(16 * entry);
  const entries = Math.min(head.length / 16, 64);
  if (head.length % 16 !== 0 || entries < 2 || keyAt(entries - 1) === keyAt(0)) return false;
  return Array.from({ length: entries - 1 }).every(
    (_, entry) => keyAt(entry) <= keyAt(entry + 1) && head[16 * entry + 8] < 0x50,
  );
}

/** What some content is, if it is known to be something that is not read. */
export async function nameOfUnread(input: Input): Promise<string | undefined> {
  const { type } = input;
  const { name } = input.origin;
  const head = await input.head();
  if (isLeelaChunk(head)) return "Leela Chess Zero's training data";
  if (Object.hasOwn(BY_EXTENSION, extensionOf(name))) return BY_EXTENSION[extensionOf(name)];
  if (isPolyglotBook(head)) return 'a Polyglot book';
  // To the library, the byte order mark of UTF-16 is a frame of MPEG sound.
  if (type && type !== 'mp1') return `a .${type} file${ADVICE[type] ? ` (${ADVICE[type]})` : ''}`;
  return /^\s*<(!doctype )?html/i.test(head.toString('latin1', 0, 64)) ? 'a web page' : undefined;
}

export async function describeUnread(input: Input): Promise<string> {
  if ((await input.head()).length === 0) return 'the file is empty';
  const known = await nameOfUnread(input);
  return known ? `this is ${known}, which is not read as data` : 'this is not in a format that is read';
}
