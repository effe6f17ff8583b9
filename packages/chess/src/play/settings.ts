import { IgnError } from '@ign-train/base';
import { option, type Options } from '@ign-train/base/internal';
import type { ParameterSchema } from '@ign-train/core/internal';
import {
  limitOptions,
  pickSettings,
  playSettings,
  type Adjudication,
  type FixedLimit as AnyLimit,
} from '@ign-train/play/internal';
import { KNOWN_WIN } from '../data/columns.js';
import type { OpeningSettings } from './openings.js';

/** What self-play and matches share. */
export interface GameSettings extends OpeningSettings, Adjudication {}

export interface FilterSettings {
  minPly: number;
  quietOnly: boolean;
  repeatTable: number;
  knownWin?: number;
}

export type FixedLimit = Omit<AnyLimit, 'solve'>;

export interface SelfPlaySettings extends GameSettings, FixedLimit {}

export interface GenerateSettings extends SelfPlaySettings, FilterSettings {}

function whole(description: string, minimum = 0, maximum = 30_000): ParameterSchema {
  return { description, type: 'integer', minimum, maximum };
}

const { depth, nodes, softNodes } = limitOptions;
const limitSchemas = { depth, nodes, softNodes };

export const gameSchemas: Record<keyof GameSettings, ParameterSchema> = {
  seed: whole('decides the openings', 0, Number.MAX_SAFE_INTEGER),
  variant: { description: 'the starting positions', type: 'string', enum: ['standard', 'chess960', 'dfrc'] },
  bookPlies: whole('the most plies to take from a line of a PGN book'),
  randomPlies: whole('random plies at the end of each opening', 0, 100),
  maxOpeningScore: whole('drop openings that score beyond this; 0 keeps all'),
  winScore: whole('a score that counts towards adjudicating a win', 1),
  winPlies: whole('plies in a row with such a score that win; 0 is never'),
  drawScore: whole('a score up to this counts towards adjudicating a draw'),
  drawPlies: whole('plies in a row with such a score that draw; 0 is never'),
  drawAfter: whole('the first ply that counts towards a draw'),
  maxPlies: whole('call a draw after this many plies beyond the opening', 1, 10_000),
};

export const filterSchemas: Record<keyof FilterSettings, ParameterSchema> = {
  minPly: whole('keep no position before this ply'),
  quietOnly: {
    description: 'skip checks, and positions whose best move captures, promotes or checks',
    type: 'boolean',
  },
  knownWin: whole('a score from here on is a mate or a tablebase win, and no evaluation', 1),
  repeatTable: whole('megabytes for the table that skips repeated positions; 0 keeps repeats', 0, 1 << 20),
};

export const generateSchemas: Options = { ...limitSchemas, ...gameSchemas, ...filterSchemas };

const USUAL = { seed: 1, variant: 'standard', bookPlies: 30 } as const;
const ADJUDICATION = { winScore: 2000, winPlies: 6, drawScore: 5, drawPlies: 10, drawAfter: 80, maxPlies: 400 };

export function generateDefaults(hasBook: boolean): GenerateSettings {
  const openings = { randomPlies: hasBook ? 4 : 8, maxOpeningScore: 900 };
  return { ...USUAL, ...openings, ...ADJUDICATION, minPly: 7, quietOnly: true, repeatTable: 256 };
}

/** A tree search learns from every position and resigns by itself, and a young net's scores are no ground to end a game. */
export const treeSearchDefaults: Partial<GenerateSettings> = {
  minPly: 0,
  quietOnly: false,
  repeatTable: 0,
  maxOpeningScore: 0,
  winPlies: 0,
  drawPlies: 0,
  maxPlies: 240,
};

export function matchDefaults(hasBook: boolean): GameSettings {
  const openings = hasBook ? { randomPlies: 0, maxOpeningScore: 0 } : { randomPlies: 6, maxOpeningScore: 150 };
  return { ...USUAL, ...openings, ...ADJUDICATION, winScore: 1000 };
}

export const chessOptions = {
  generate: playSettings<GameSettings & FilterSettings>({ ...gameSchemas, ...filterSchemas }, (hasBook) => ({
    ...generateDefaults(hasBook),
    knownWin: KNOWN_WIN,
    seed: 'a new one for each new data set, or 1 in a recipe',
  })),
  match: {
    pgn: option.path('chess: add the games to this file'),
    ...playSettings<GameSettings>(gameSchemas, matchDefaults),
  },
};

export function fixedLimit(given: FixedLimit): FixedLimit {
  const limit = pickSettings<FixedLimit>(limitSchemas, given, {});
  if ((limit.depth === undefined) !== ((limit.nodes ?? limit.softNodes) === undefined)) return limit;
  throw new IgnError('BAD_SETTING', 'give either a depth or a number of nodes');
}

export function generateSettings(given: Partial<GenerateSettings>, hasBook: boolean): GenerateSettings {
  fixedLimit(given);
  return pickSettings(generateSchemas, given, generateDefaults(hasBook));
}
