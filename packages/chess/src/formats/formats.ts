// The list of formats, and how a file's format is recognised.
import { extname } from 'node:path';
import { IgnError } from '@ign-train/base';
import { didYouMean } from '@ign-train/base/internal';
import { looksLikeBin, readBin, writeBin } from './bin.js';
import type { Decoder } from './binary.js';
import { decodeChain, looksLikeBinpack, readBinpack } from './binpack-read.js';
import { writeBinpack } from './binpack-write.js';
import {
  looksLikeBullet,
  looksLikeBulletText,
  readBullet,
  readBulletText,
  writeBullet,
  writeBulletText,
} from './bullet.js';
import { looksLikeEpd, readEpd } from './epd.js';
import type { Reader, Writer } from './format.js';
import type { Input } from './input.js';
import { looksLikePgn, readPgn } from './pgn.js';
import { looksLikePlain, readPlain, writePlain } from './plain.js';
import { decodeGame, looksLikeViriformat, readViriformat, writeViriformat } from './viriformat.js';

export interface Format {
  name: string;
  /** Where formats share an extension, the first in the list is the one that is written. */
  extensions: string[];
  text?: boolean;
  /** Whether the file says where a game ends. */
  marksGames?: boolean;
  recognises(head: Buffer): boolean;
  read: Reader;
  write?: Writer;
  /** For the formats that a data set can use where they lie. */
  decodeRun?: Decoder;
}

// prettier-ignore
export const FORMATS: readonly Format[] = [
  { name: 'binpack', extensions: ['.binpack'],
    recognises: looksLikeBinpack, read: readBinpack, write: writeBinpack, decodeRun: decodeChain },
  { name: 'bin', extensions: ['.bin'],
    recognises: looksLikeBin, read: readBin, write: writeBin },
  { name: 'bullet', extensions: ['.bullet', '.data', '.bin'],
    recognises: looksLikeBullet, read: readBullet, write: writeBullet },
  { name: 'viriformat', extensions: ['.vf', '.viri', '.viriformat', '.bin'], marksGames: true,
    recognises: looksLikeViriformat, read: readViriformat, write: writeViriformat, decodeRun: decodeGame },
  { name: 'plain', extensions: ['.plain'], text: true,
    recognises: looksLikePlain, read: readPlain, write: writePlain },
  { name: 'bullet-text', extensions: ['.txt'], text: true,
    recognises: looksLikeBulletText, read: readBulletText, write: writeBulletText },
  { name: 'pgn', extensions: ['.pgn'], text: true, marksGames: true,
    recognises: looksLikePgn, read: readPgn },
  { name: 'epd', extensions: ['.epd', '.fen'], text: true,
    recognises: looksLikeEpd, read: readEpd },
];

const NAMES = FORMATS.map(({ name }) => name);

/** The names that `format` options take, each with its extensions. */
export const chessFormats: Readonly<Record<string, readonly string[]>> = Object.fromEntries(
  FORMATS.map(({ name, extensions }) => [name, extensions]),
);

export function formatNamed(name: string): Format {
  const format = FORMATS.find((format) => format.name === name.toLowerCase());
  if (format) return format;
  throw new IgnError(
    'UNKNOWN_FORMAT',
    `there is no format "${name}"${didYouMean(name, NAMES) || `; there are ${NAMES.join(', ')}`}`,
  );
}

export function formatByExtension(path: string): Format | undefined {
  const extension = extname(path.toLowerCase().replace(/\.(gz|bz2)$/, ''));
  return FORMATS.find(({ extensions }) => extensions.includes(extension));
}

/** By content first, since `.bin` and `.txt` say little. The extension decides for a file that is damaged or empty. */
export async function detectFormat(input: Input): Promise<Format> {
  const head = (await input.fill(1 << 16)).subarray(0, 1 << 16);
  const named = formatByExtension(input.path);
  const matches = FORMATS.filter((format) => format.recognises(head));
  const binary = matches.filter(({ text }) => !text);
  if (binary.length > 1) {
    const names = binary.map(({ name }) => name).join(' or ');
    throw new IgnError('UNKNOWN_FORMAT', `${input.path}: this could be ${names}; say which with --format`);
  }
  if (matches.length === 0 && named?.name === 'bin' && head.length > 0) {
    const cause = 'the records here are damaged, or not bin, bullet or viriformat; say which with --format';
    throw new IgnError('UNKNOWN_FORMAT', `${input.path}: offset 0: ${cause}`);
  }
  const format = binary[0] ?? (named && matches.includes(named) ? named : matches[0]) ?? named;
  if (format) return format;
  const cause =
    head.length === 0 ? 'the file is empty' : `not a known kind of chess data; --format takes ${NAMES.join(', ')}`;
  throw new IgnError('UNKNOWN_FORMAT', `${input.path}: ${cause}`);
}
