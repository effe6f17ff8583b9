import { IgnError } from '@ign-train/base';
import type { Game } from '@ign-train/play';
import { pickSettings, type FixedLimit } from '@ign-train/play/internal';
import { reversiData } from '../data/game-data.js';
import {
  checkedLimit,
  generateSchemas,
  limitSchemas,
  matchSchemas,
  reversiOptions,
  USUAL_LOOKAHEAD,
  type GenerateSettings,
  type MatchSettings,
} from '../settings.js';
import { openContestant, openReversiEngine, type Builtin } from './engine.js';
import { formatGame } from './game-ggf.js';
import { matchOpenings, readBook, selfPlayOpening } from './openings.js';
import { reversiRecords } from './records.js';
import { reversiRules } from './rules.js';

/** A book may hold whole games. */
const BOOK_PLIES = 16;

function fixedLimit(given: FixedLimit): FixedLimit {
  checkedLimit(given);
  const { depth, solve } = pickSettings<FixedLimit>(limitSchemas, given, {});
  if ((depth ?? solve) !== undefined) return { depth, solve };
  throw new IgnError('BAD_SETTING', 'give one limit: a depth or, to rescore only the endings, --solve');
}

export type ReversiGame = Game<GenerateSettings, MatchSettings, typeof reversiOptions>;

export const reversiGame = (builtin: Builtin, openTable: Game['openTable']): ReversiGame => ({
  name: 'reversi',
  ...reversiRules,
  data: reversiData,
  options: reversiOptions,
  lacks: ['softNodes', 'allowClamped', 'scoreUnit', 'genfens', 'genfensArgs'],
  fixedLimit,
  generateSettings(given, { evaluation, hasBook }) {
    // Without a net the search's values are not discs, so only the end of the game is worth learning.
    const defaults = { seed: 1, randomPlies: 10, lookahead: evaluation === 'hce' ? 100 : USUAL_LOOKAHEAD };
    if (hasBook) Object.assign(defaults, { randomPlies: 2, bookPlies: BOOK_PLIES });
    const limit = fixedLimit(given);
    if (limit.depth === undefined) throw new IgnError('BAD_SETTING', 'give one limit: self-play needs a depth');
    return { ...pickSettings(generateSchemas, given, defaults), ...limit };
  },
  matchSettings(given, hasBook) {
    const openings = hasBook
      ? { randomPlies: 0, maxOpeningScore: 0, bookPlies: BOOK_PLIES }
      : { randomPlies: 10, maxOpeningScore: 6 };
    return pickSettings<MatchSettings>(matchSchemas, given, { seed: 1, ...openings });
  },
  usualMatchLimit: { depth: 4 },
  readBook,
  selfPlayOpening,
  matchOpenings,
  gameFormat: 'ggf',
  formatGame,
  records: reversiRecords,
  openEngine: (choice) => openReversiEngine(builtin, choice),
  openContestant: (choice, task) => openContestant(builtin, choice, task),
  trialPositions: { level: '------------------XO-----XXXO----OXOO-----OOX------------------- X', lopsided: [] },
  openTable,
});
