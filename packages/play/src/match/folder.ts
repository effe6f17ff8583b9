// The folder of a match. A game that ends is put in `waiting`. Pairs are counted in the order of their openings: a line
// goes to `pairs.jsonl`, the games go to the file of games, and only then do they leave `waiting`.
import { appendFileSync, existsSync, mkdirSync, readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { rmdir } from 'node:fs/promises';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { IgnError } from '@ign-train/base';
import {
  toIgnError,
  type TaskOptions,
  keepOld,
  readDocument,
  readLimited,
  sha256,
  writeAtomic,
} from '@ign-train/base/internal';
import type { SprtOptions } from '../statistics/sprt.js';
import { parseRecord } from '@ign-train/core/internal';
import { type GamePoints } from '../statistics/tally.js';
import type { Signing } from '@ign-train/provenance';
import { fileStatus } from '../engine.js';
import { sealer, type Seal } from '../seal.js';
import { filedPairs } from './filed-pairs.js';
import { pointsOf, type CountedGame, type EndedGame } from './score-sheet.js';

export interface MatchHeading {
  /** The sides' names. */
  first: string;
  second: string;
  sprt?: SprtOptions;
  /** All else that the results are true of, by a name that a message can use. */
  setup: Record<string, unknown>;
}

interface SavedHeading extends MatchHeading {
  format: 'ign-train/match';
  version: 1 | 2;
  seal: string;
}

interface CountedPair {
  pair: number;
  /** Where its text begins in the file of games. */
  offset: number;
  /** Of that text. Version 1 has neither. */
  bytes?: number;
  sha256?: string;
  games: CountedGame[];
  seal?: string;
}

const HEADING = 'match.json';
const PAIRS = 'pairs.jsonl';
const WAITING = 'waiting';
const MAX_PAIRS_BYTES = 500 << 20;
const text = { type: 'string' };
const headingSchema = {
  type: 'object',
  required: ['format', 'version', 'first', 'second', 'setup'],
  properties: {
    format: { const: 'ign-train/match' },
    version: { enum: [1, 2] },
    first: text,
    second: text,
    sprt: { type: 'object' },
    setup: { type: 'object' },
  },
};
const gameSchema = {
  type: 'object',
  required: ['result', 'end', 'digest'],
  properties: {
    result: { enum: ['1-0', '0-1', '1/2-1/2'] },
    end: text,
    margin: { type: 'number' },
    fault: { type: 'object', required: ['by', 'code', 'message'], properties: { by: { enum: [0, 1] } } },
  },
};
const pairSchema = {
  type: 'object',
  required: ['pair', 'offset', 'games'],
  properties: {
    offset: { type: 'integer', minimum: 0 },
    bytes: { type: 'integer', minimum: 0 },
    sha256: text,
    games: { type: 'array', minItems: 2, maxItems: 2, items: gameSchema },
  },
};

/** The whole lines. What follows them was cut short, or is being written. */
async function readPairs(folder: string): Promise<CountedPair[]> {
  const path = join(folder, PAIRS);
  const content = Buffer.from(existsSync(path) ? await readLimited(path, MAX_PAIRS_BYTES) : []);
  const pairs: CountedPair[] = [];
  for (const line of content.toString().split('\n').slice(0, -1)) {
    const place = `${path}:${pairs.length + 1}`;
    const pair = await parseRecord<CountedPair>(line, pairSchema, place);
    if (pair.pair !== pairs.length) throw new IgnError('BAD_RECORD', `${place}: a line is missing or repeated here`);
    pairs.push(pair);
  }
  return pairs;
}

export interface MatchProgress extends Omit<MatchHeading, 'setup'> {
  /** The first side's points, in the order that they were counted. */
  pairs: [GamePoints, GamePoints][];
}

/** A match as far as it has come. Undefined for a folder that holds none. */
export async function readMatchFolder(folder: string): Promise<MatchProgress | undefined> {
  if (!existsSync(join(folder, HEADING))) return undefined;
  const { first, second, sprt } = await readDocument<SavedHeading>(join(folder, HEADING), headingSchema);
  return { first, second, sprt, pairs: (await readPairs(folder)).map(({ games }) => pointsOf(games)) };
}

function requireSameMatch(folder: string, earlier: MatchHeading, now: MatchHeading): void {
  const [before, after] = [earlier, now].map(({ setup, sprt }): Record<string, unknown> => ({ ...setup, SPRT: sprt }));
  const name = Object.keys({ ...before, ...after }).find((key) => !isDeepStrictEqual(before[key], after[key]));
  if (name === undefined) return;
  const [was, is] = [before[name], after[name]].map((value) => JSON.stringify(value) ?? 'not given');
  const cause = `holds another match: ${name} was ${was} and is now ${is}`;
  throw new IgnError('OTHER_RUN', `${folder}: ${cause}; name another folder or delete this one`);
}

const textOf = (games: EndedGame[]): string => games.map((game) => game.text ?? '').join('');

export class MatchFolder {
  /** The pairs that earlier runs counted. */
  counted: CountedGame[][] = [];

  private constructor(
    readonly path: string,
    readonly gamesPath: string,
    private readonly seal: Seal,
  ) {}

  /** The caller holds the folder's lock. With `signing`, only games that were played under that key count. */
  static async open(
    path: string,
    gamesFile: string,
    heading: MatchHeading,
    { signing, onWarning }: TaskOptions & { signing?: Signing },
  ): Promise<MatchFolder> {
    const now: MatchHeading = JSON.parse(JSON.stringify(heading));
    const folder = new MatchFolder(path, join(path, gamesFile), sealer(now.setup, signing));
    const headingPath = join(path, HEADING);
    const seal = folder.seal(HEADING);
    const earlier = existsSync(headingPath) ? await readDocument<SavedHeading>(headingPath, headingSchema) : undefined;
    if (earlier) requireSameMatch(path, earlier, now);
    if (earlier?.seal === seal) await folder.#resume({ onWarning });
    else {
      if (earlier)
        onWarning?.(`${path}: these games were played under another key or hardware, so all are played anew`);
      for (const name of [gamesFile, PAIRS]) await keepOld(join(path, name), { onWarning });
    }
    const saved: SavedHeading = { format: 'ign-train/match', version: 2, ...now, seal };
    await writeAtomic(headingPath, `${JSON.stringify(saved, null, 2)}\n`);
    mkdirSync(join(path, WAITING), { recursive: true });
    return folder;
  }

  // These are synchronous, as a shallow game is shorter than a few trips to the thread pool.

  keep(pair: number, leg: number, game: EndedGame): void {
    const path = this.#waitingPath(pair, leg);
    this.#write(path, () => writeFileSync(path, this.#sealed({ pair, leg, game })));
  }

  /** Nothing for a file that a kill left half written, or that another match left. */
  kept(pair: number, leg: number): EndedGame | undefined {
    try {
      const { seal, ...entry } = JSON.parse(readFileSync(this.#waitingPath(pair, leg), 'utf8'));
      const isWhole = entry.pair === pair && entry.leg === leg && seal === this.seal(JSON.stringify(entry));
      return isWhole ? entry.game : undefined;
    } catch {
      return undefined;
    }
  }

  count(pair: number, ended: EndedGame[]): void {
    ended.forEach((game, leg) => game.fault && this.keep(pair, leg, game));
    const games = ended.map(({ result, end, margin, digest, fault }) => ({ result, end, margin, digest, fault }));
    const path = join(this.path, PAIRS);
    const offset = fileStatus(this.gamesPath)?.size ?? 0;
    const filed = textOf(ended);
    const line = this.#sealed({ pair, offset, bytes: Buffer.byteLength(filed), sha256: sha256(filed), games });
    this.#write(path, () => appendFileSync(path, line));
    this.#file(pair, ended);
  }

  /** Leaves `waiting` only where it holds games. */
  async tidy(): Promise<void> {
    await rmdir(join(this.path, WAITING)).catch(() => {});
  }

  async #resume({ onWarning }: TaskOptions): Promise<void> {
    const path = join(this.path, PAIRS);
    const pairs = await readPairs(this.path);
    const edited = pairs.findIndex(({ seal, ...entry }) => seal !== this.seal(JSON.stringify(entry)));
    if (edited >= 0) throw new IgnError('BAD_RECORD', `${path}:${edited + 1}: this line was changed after its games`);
    if (pairs.length > 0) this.#finishFiling(pairs.at(-1)!);

    // Only the pairs that both files hold whole count. The others are played again.
    const { count, end } = await filedPairs(this.gamesPath, pairs);
    if (count < pairs.length)
      onWarning?.(
        `${this.gamesPath}: the games from number ${2 * count + 1} on were cut or changed, and are played again`,
      );
    const lines = pairs.slice(0, count).map((pair) => `${JSON.stringify(pair)}\n`);
    await writeAtomic(path, lines.join(''));
    this.#cutGames(end);
    this.counted = pairs.slice(0, count).map(({ games }) => games);
  }

  /** A kill may have come between counting a pair and filing it. */
  #finishFiling({ pair, offset }: CountedPair): void {
    const unfiled = [0, 1].flatMap((leg) => this.kept(pair, leg) ?? []);
    const isCutShort = unfiled.length === 2;
    if (isCutShort) this.#cutGames(offset);
    this.#file(pair, isCutShort ? unfiled : []);
  }

  #cutGames(size: number): void {
    const { gamesPath } = this;
    if ((fileStatus(gamesPath)?.size ?? 0) > size) this.#write(gamesPath, () => truncateSync(gamesPath, size));
  }

  #file(pair: number, games: EndedGame[]): void {
    this.#write(this.gamesPath, () => appendFileSync(this.gamesPath, textOf(games)));
    for (const leg of [0, 1]) rmSync(this.#waitingPath(pair, leg), { force: true });
  }

  #sealed(entry: object): string {
    return `${JSON.stringify({ ...entry, seal: this.seal(JSON.stringify(entry)) })}\n`;
  }

  #waitingPath(pair: number, leg: number): string {
    return join(this.path, WAITING, `game-${pair + 1}.${leg + 1}.json`);
  }

  #write(path: string, write: () => void): void {
    try {
      write();
    } catch (error) {
      throw toIgnError(error, path);
    }
  }
}
