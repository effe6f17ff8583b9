// The formats of Reversi's games and positions, and how a file's format is recognised.
import { IgnError } from '@ign-train/base';
import {
  DataFile,
  extensionOf,
  firstLines,
  isComment,
  nameOfUnread,
  readLines,
  whatIsRead,
  type Findings,
  type Input,
} from '@ign-train/core/internal';
import type { GameRecord, Records } from './games.js';
import { GGF_START, parseGgf } from './ggf.js';
import { looksLikePgn, pgnGames } from './pgn.js';
import * as text from './text.js';
import { looksLikeWthor, wthorGames } from './wthor.js';

/** By name, with their extensions. */
export const reversiFormats = {
  wthor: ['.wtb'],
  obf: ['.obf'],
  transcript: ['.txt'],
  ggf: ['.ggf'],
  egaroucid: ['.txt'],
  // The extension is chess's, so only the content tells.
  'reversi-pgn': [],
} as const;
export type FormatName = keyof typeof reversiFormats;

type Reader = (input: Input, findings: Findings) => Records;

const MAX_WTHOR_BYTES = 256 << 20;
const MAX_GGF_LENGTH = 1 << 20;

const eachLine = (parse: (line: string) => GameRecord, isRecord: (line: string) => boolean): Reader =>
  async function* (input, findings) {
    for await (const lines of readLines(input, findings, isRecord))
      yield lines.filter(({ text }) => !isComment(text)).map(({ text, line }) => [`line ${line}`, () => parse(text)]);
  };

/** A game may take several lines, and a line may hold several games, with their count in front. */
async function* ggfGames(input: Input, findings: Findings): Records {
  const games: { line: number; text: string }[] = [];
  const take = (count: number): [string, () => GameRecord][] =>
    games
      .splice(0, count)
      .map(({ line, text }) => [`line ${line}`, () => parseGgf(text, (note) => findings.tally(note))]);
  for await (const lines of readLines(input, findings, (line) => /\(;|\w\[/.test(line))) {
    for (const { text, line } of lines) {
      if (isComment(text) && !text.startsWith(';)')) continue;
      for (const part of text.split(GGF_START)) {
        const open = games.at(-1);
        if (part.startsWith('(;') || (!open && part.includes('['))) games.push({ line, text: part });
        else if (open && open.text.length < MAX_GGF_LENGTH) open.text += ` ${part}`;
      }
    }
    yield take(games.length - 1);
  }
  yield take(1);
}

async function* wthorRecords(input: Input): Records {
  const { path } = input.origin;
  const bytes = await input.fill(MAX_WTHOR_BYTES + 1);
  if (bytes.length > MAX_WTHOR_BYTES) throw new IgnError('TOO_LARGE', `${path}: over the limit of 256 MiB for WTHOR`);
  yield wthorGames(bytes, path);
}

const READERS: Record<FormatName, Reader> = {
  wthor: wthorRecords,
  obf: eachLine(text.parseObf, text.holdsBoard),
  transcript: eachLine(text.parseTranscript, text.holdsMoves),
  ggf: ggfGames,
  egaroucid: eachLine(text.parseEgaroucid, text.holdsBoard),
  'reversi-pgn': pgnGames,
};

function formatOfContent(head: Buffer): FormatName | undefined {
  if (looksLikeWthor(head)) return 'wthor';
  const lines = firstLines(head);
  if (lines.some((line) => /GM\[(othello|reversi)\]|BO\[8 +[-O*]{8}/i.test(line))) return 'ggf';
  if (looksLikePgn(lines)) return 'reversi-pgn';
  // The tags of PGN end the search, since chess games open with c4 or d3 too.
  const first = lines.find((line) => text.holdsBoard(line) || text.holdsMoves(line) || line[0] === '[') ?? '';
  if (text.looksLikeEgaroucid(first)) return 'egaroucid';
  return text.looksLikeObf(first)
    ? 'obf'
    : text.looksLikeTranscript(first) || text.holdsGameCell(first)
      ? 'transcript'
      : undefined;
}

/** The name of a format of Reversi's that is not read. */
const unreadFormat = (head: Buffer): string | undefined =>
  firstLines(head).some((line) => /\bGM\[2\]/.test(line)) ? 'SGF' : undefined;

export const isAboutReversi = (head: Buffer): boolean => Boolean(formatOfContent(head) ?? unreadFormat(head));

const REVERSI_IS_READ = whatIsRead({ title: 'Reversi', formats: reversiFormats });

/** By content first. The extension decides for a file that is damaged or empty. */
async function formatOf(input: Input): Promise<FormatName | undefined> {
  const { path, name, inArchive } = input.origin;
  const head = await input.head();
  const format = formatOfContent(head);
  const unread = !format && !inArchive && unreadFormat(head);
  if (unread)
    throw new IgnError(
      'UNKNOWN_FORMAT',
      `${path}: this is Reversi in ${unread}, which is not read. ${REVERSI_IS_READ}`,
    );
  if (format || (await nameOfUnread(input))) return format;
  const named = ({ '.wtb': 'wthor', '.obf': 'obf', '.ggf': 'ggf' } as const)[extensionOf(name) as '.wtb'];
  return named ?? (firstLines(head).some(text.holdsMoves) && !inArchive ? 'transcript' : undefined);
}

/** The Reversi format that a file's content shows, if any. For an archive, that of its first such file. */
export const sniffReversiFormat = (path: string): Promise<FormatName | undefined> =>
  DataFile.sniff(path, (head) => formatOfContent(head));

export function originOfFormats(formats: (string | undefined)[]): string | undefined {
  return formats.every((format) => format === 'wthor') ? "WTHOR games (Fédération Française d'Othello)" : undefined;
}

/** Turns each of a file's records into a `T`. A record that cannot be read, or that `use` refuses, is a bad one. */
export async function* readRecords<T>(
  file: DataFile,
  findings: Findings,
  use: (record: GameRecord, format: FormatName) => T,
  given?: string,
): AsyncGenerator<T> {
  if (given !== undefined && !Object.hasOwn(READERS, given))
    throw new IgnError('UNKNOWN_FORMAT', `there is no format "${given}". ${REVERSI_IS_READ}`);
  const recogniser = {
    formatOf: async (input: Input) => (given as FormatName) ?? formatOf(input),
    whatIsRead: REVERSI_IS_READ,
  };
  for await (const [input, format] of file.contents(recogniser)) {
    for await (const batch of findings.within(input, READERS[format](input, findings))) {
      for (const [place, read] of batch) {
        let value;
        try {
          value = use(read(), format);
        } catch (error) {
          if (!(error instanceof IgnError)) throw error;
          findings.bad(input, place, error.message, error.code);
          continue;
        }
        yield value;
      }
    }
  }
}
