// The list of formats, and how a file's format is recognised.
import { IgnError } from '@ign-train/base';
import { didYouMean } from '@ign-train/base/internal';
import { extensionOf, nameOfUnread, whatIsRead, type Input, type Recogniser } from '@ign-train/core/internal';
import { encodeBin, looksLikeBin, readBin } from './bin.js';
import type { Decoder } from './binary.js';
import { decodeChains, looksLikeBinpack, readBinpack } from './binpack-read.js';
import { writeBinpack } from './binpack-write.js';
import { bulletText, encodeBulletText, looksLikeBullet, looksLikeBulletText, readBullet } from './bullet.js';
import { encodeBullet } from './bullet-write.js';
import { csv, looksLikeCsv } from './csv.js';
import { epd, looksLikeEpd } from './epd.js';
import type { Encoder, Reader, TextFormat, Writer } from './format.js';
import { lichessEvals, looksLikeLichessEvals } from './lichess-evals.js';
import { encodeMarlin, looksLikeMarlin, readMarlin } from './marlin.js';
import { looksLikePgn, pgn } from './pgn.js';
import { encodePlain, looksLikePlain, plain } from './plain.js';
import type { View } from './sides.js';
import { looksLikeTuning, tuning } from './tuning.js';
import { decodeGame, looksLikeViriformat, readViriformat, writeViriformat } from './viriformat.js';

export interface Format {
  name: string;
  /** Where formats share an extension, the first in the list is the one that is written. */
  extensions: string[];
  /** Whether the file says where a game ends. */
  marksGames?: boolean;
  /** The side that the reader takes the labels to be from. Absent where the reader heeds the options itself. */
  view?: View;
  /** It is one of Stockfish's three, which convert into each other without loss. */
  isStockfish?: boolean;
  /** Its records do not say whether White or Black is to move. */
  sideless?: boolean;
  recognises(head: Buffer): boolean;
  /** A format has one of these two. */
  read?: Reader;
  text?: TextFormat;
  /** A format that is written has one of these two. */
  write?: Writer;
  encode?: Encoder;
  /** What it has no way to leave out, beside the result. */
  needs?: 'score' | 'move';
  /** For the formats that a data set can use where they lie. */
  decodeRun?: Decoder;
}

// prettier-ignore
export const FORMATS: readonly Format[] = [
  { name: 'binpack', extensions: ['.binpack'], view: 'mover', isStockfish: true,
    recognises: looksLikeBinpack, read: readBinpack, write: writeBinpack, decodeRun: decodeChains },
  { name: 'bin', extensions: ['.bin'], view: 'mover', isStockfish: true,
    recognises: looksLikeBin, read: readBin, encode: encodeBin },
  { name: 'bullet', extensions: ['.bullet', '.data', '.bin'], sideless: true, needs: 'score',
    recognises: looksLikeBullet, read: readBullet, encode: encodeBullet },
  { name: 'viriformat', extensions: ['.vf', '.viri', '.viriformat', '.bin'], marksGames: true, view: 'white', needs: 'move',
    recognises: looksLikeViriformat, read: readViriformat, write: writeViriformat, decodeRun: decodeGame },
  { name: 'marlinformat', extensions: ['.marlin', '.marlinformat', '.bin'], view: 'white', needs: 'score',
    recognises: looksLikeMarlin, read: readMarlin, encode: encodeMarlin },
  { name: 'plain', extensions: ['.plain'], view: 'mover', isStockfish: true,
    recognises: looksLikePlain, text: plain, encode: encodePlain },
  { name: 'bullet-text', extensions: ['.txt'], view: 'white', needs: 'score',
    recognises: looksLikeBulletText, text: bulletText, encode: encodeBulletText },
  { name: 'pgn', extensions: ['.pgn'], marksGames: true, recognises: looksLikePgn, text: pgn },
  { name: 'lichess-evals', extensions: ['.jsonl', '.ndjson'], recognises: looksLikeLichessEvals, text: lichessEvals },
  { name: 'csv', extensions: ['.csv', '.tsv'], recognises: looksLikeCsv, text: csv },
  { name: 'tuning', extensions: ['.book'], recognises: looksLikeTuning, text: tuning },
  { name: 'epd', extensions: ['.epd', '.fen'], recognises: looksLikeEpd, text: epd },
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
  if (await nameOfUnread(input)) return undefined;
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
