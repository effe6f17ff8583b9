// The list of formats, and how a file's format is recognised.
import { IgnError } from '@ign-train/base';
import { didYouMean } from '@ign-train/base/internal';
import { extensionOf, nameOfUnread, whatIsRead, type Input, type Recogniser } from '@ign-train/core/internal';
import { looksLikeBin, readBin, writeBin } from './bin.js';
import type { Decoder } from './binary.js';
import { decodeChains, looksLikeBinpack, readBinpack } from './binpack-read.js';
import { writeBinpack } from './binpack-write.js';
import {
  looksLikeBullet,
  looksLikeBulletText,
  readBullet,
  readBulletText,
  writeBullet,
  writeBulletText,
} from './bullet.js';
import { looksLikeCsv, readTable } from './csv.js';
import { looksLikeEpd, readEpd } from './epd.js';
import type { Reader, Views, Writer } from './format.js';
import { looksLikeLichessEvals, readLichessEvals } from './lichess-evals.js';
import { looksLikeMarlin, readMarlin, writeMarlin } from './marlin.js';
import { looksLikePgn, readPgn } from './pgn.js';
import { looksLikePlain, readPlain, writePlain } from './plain.js';
import { looksLikeTuning, readTuning } from './tuning.js';
import { decodeGame, looksLikeViriformat, readViriformat, writeViriformat } from './viriformat.js';

export interface Format {
  name: string;
  /** Where formats share an extension, the first in the list is the one that is written. */
  extensions: string[];
  text?: boolean;
  /** Whether the file says where a game ends. */
  marksGames?: boolean;
  /** The sides that the reader takes the labels to be from. Absent where the reader heeds the options itself. */
  views?: Views;
  /** Its records do not say whether White or Black is to move. */
  sideless?: boolean;
  recognises(head: Buffer): boolean;
  read: Reader;
  write?: Writer;
  /** For the formats that a data set can use where they lie. */
  decodeRun?: Decoder;
}

const MOVERS: Views = { scores: 'mover', results: 'mover' };
const WHITES: Views = { scores: 'white', results: 'white' };

// prettier-ignore
export const FORMATS: readonly Format[] = [
  { name: 'binpack', extensions: ['.binpack'], views: MOVERS,
    recognises: looksLikeBinpack, read: readBinpack, write: writeBinpack, decodeRun: decodeChains },
  { name: 'bin', extensions: ['.bin'], views: MOVERS,
    recognises: looksLikeBin, read: readBin, write: writeBin },
  { name: 'bullet', extensions: ['.bullet', '.data', '.bin'], sideless: true,
    recognises: looksLikeBullet, read: readBullet, write: writeBullet },
  { name: 'viriformat', extensions: ['.vf', '.viri', '.viriformat', '.bin'], marksGames: true, views: WHITES,
    recognises: looksLikeViriformat, read: readViriformat, write: writeViriformat, decodeRun: decodeGame },
  { name: 'marlinformat', extensions: ['.marlin', '.marlinformat', '.bin'], views: WHITES,
    recognises: looksLikeMarlin, read: readMarlin, write: writeMarlin },
  { name: 'plain', extensions: ['.plain'], text: true, views: MOVERS,
    recognises: looksLikePlain, read: readPlain, write: writePlain },
  { name: 'bullet-text', extensions: ['.txt'], text: true, views: WHITES,
    recognises: looksLikeBulletText, read: readBulletText, write: writeBulletText },
  { name: 'pgn', extensions: ['.pgn'], text: true, marksGames: true,
    recognises: looksLikePgn, read: readPgn },
  { name: 'lichess-evals', extensions: ['.jsonl', '.ndjson'], text: true,
    recognises: looksLikeLichessEvals, read: readLichessEvals },
  { name: 'csv', extensions: ['.csv', '.tsv'], text: true,
    recognises: looksLikeCsv, read: readTable },
  { name: 'tuning', extensions: ['.book'], text: true,
    recognises: looksLikeTuning, read: readTuning },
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

export const formatByExtension = (path: string): Format | undefined =>
  FORMATS.find(({ extensions }) => extensions.includes(extensionOf(path)));

/** Extensions that many kinds of file have. */
const isVague = (name: string): boolean => /^\.(bin|data|txt|csv|tsv|jsonl|ndjson|book)$/.test(extensionOf(name));

/** By content first. The extension decides for a file that is damaged or empty. */
async function detectFormat(input: Input): Promise<Format | undefined> {
  const { path, name, inArchive } = input.origin;
  const head = await input.head();
  const named = formatByExtension(name);
  const matches = FORMATS.filter((format) => format.recognises(head));
  // Read as viriformat, the start of marlinformat's second record is now and then a legal move.
  const isMarlin = matches.some(({ name }) => name === 'marlinformat');
  const binary = matches.filter(({ name, text }) => !text && !(isMarlin && name === 'viriformat'));
  if (binary.length > 1) {
    const names = binary.map(({ name }) => name).join(' or ');
    throw new IgnError('UNKNOWN_FORMAT', `${path}: this could be ${names}; say which with --format`);
  }
  // Whatever has a FEN on each line looks like EPD, and often has its extension.
  const format = binary[0] ?? (named && named.name !== 'epd' && matches.includes(named) ? named : matches[0]);
  if (format || head.length === 0) return format ?? named;
  if (await nameOfUnread(head, name)) return undefined;
  if (named?.name === 'bin' && !inArchive) {
    const cause =
      'the records here are damaged, or not bin, bullet, viriformat or marlinformat; say which with --format';
    throw new IgnError('UNKNOWN_FORMAT', `${path}: offset 0: ${cause}. ${CHESS_IS_READ}`);
  }
  return isVague(name) ? undefined : named;
}

const CHESS_IS_READ = whatIsRead({ title: 'chess', formats: chessFormats });

/** Takes everything to be in the format `name`, if that is given. */
export const chessRecogniser = (name?: string): Recogniser<Format> => ({
  formatOf: async (input) => (name ? formatNamed(name) : detectFormat(input)),
  whatIsRead: CHESS_IS_READ,
});
