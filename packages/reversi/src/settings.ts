// The settings of import, self-play and matches.
import { IgnError } from '@ign-train/base';
import { option } from '@ign-train/base/internal';
import type { ParameterSchema } from '@ign-train/core/internal';
import { pickSettings, playSettings, type SearchLimit, type SelfPlaySettings } from '@ign-train/play/internal';

export interface GenerateSettings extends SelfPlaySettings {
  /** The percentage of a label that comes from the next position's label; the rest is this position's search. */
  lookahead: number;
  bookPlies?: number;
}

export interface MatchSettings {
  seed: number;
  randomPlies: number;
  /** In discs; 0 keeps every opening. */
  maxOpeningScore: number;
  /** With a book: how many moves of a line are played. */
  bookPlies?: number;
}

/** Beyond this a single position can take hours. */
const MAX_SOLVE = 26;
const MAX_USUAL_SOLVE = 18;
const SOLVE_ON_TIME = 10;
export const USUAL_LOOKAHEAD = 70;

function whole(description: string, minimum: number, maximum = Number.MAX_SAFE_INTEGER): ParameterSchema {
  return { description, type: 'integer', minimum, maximum };
}

export const solveSchema = whole('Reversi: solve positions with up to this many empty squares', 0, MAX_SOLVE);
export const lookaheadSchema = whole("Reversi: the percentage of a label that comes from the next position's", 0, 100);
const seed = whole('decides the openings', 0);
const bookPlies = whole("the most moves to take from a book's line", 0);

export const limitSchemas = {
  depth: whole('moves to look ahead', 1, 60),
  moveTime: whole('milliseconds for a move', 1, 3_600_000),
  solve: solveSchema,
};

export const generateSchemas = {
  seed,
  randomPlies: whole('random moves at the start of a game', 1, 60),
  lookahead: lookaheadSchema,
  bookPlies,
};

export const matchSchemas = {
  seed,
  randomPlies: whole('random moves in an opening', 0, 40),
  maxOpeningScore: whole('drop openings that score beyond this many discs; 0 keeps all', 0, 64),
  bookPlies,
};

export const reversiOptions = {
  generate: playSettings<Omit<GenerateSettings, keyof SelfPlaySettings> & Pick<MatchSettings, 'seed' | 'randomPlies'>>(
    generateSchemas,
    () => ({ lookahead: USUAL_LOOKAHEAD }),
  ),
  match: { ggf: option.path('Reversi: add the games to this file'), ...playSettings<MatchSettings>(matchSchemas) },
};

export const usualSolve = (depth?: number): number => (depth ? Math.min(2 * depth, MAX_USUAL_SOLVE) : SOLVE_ON_TIME);

export function checkedLimit(limit: SearchLimit): SearchLimit {
  if (limit.nodes ?? limit.softNodes)
    throw new IgnError('BAD_ARGUMENT', '--nodes does not apply to reversi, but for Edax in a match');
  pickSettings(limitSchemas, { ...limit, moveTime: limit.moveTimeMs }, {});
  return limit;
}
