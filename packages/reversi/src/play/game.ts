import { IgnError } from '@ign-train/base';
import { pickSettings } from '@ign-train/core/internal';
import type { FixedLimit, Game } from '@ign-train/play';
import { generateSchemas, limitSchemas, matchSchemas, type GenerateSettings, type MatchSettings } from '../settings.js';
import { openReversiEngine } from './engine.js';
import { matchOpenings, selfPlayOpening } from './openings.js';
import { reversiRecords } from './records.js';
import { reversiRules } from './rules.js';
import { terminalTable } from './terminal.js';

function fixedLimit(given: FixedLimit): FixedLimit {
  const { depth, solve } = pickSettings<FixedLimit>(limitSchemas, given, {});
  if (depth === undefined) throw new IgnError('BAD_SETTING', 'give one limit: a depth or, in a match, a time');
  return { depth, solve };
}

export const reversi: Game<GenerateSettings, MatchSettings> = {
  name: 'reversi',
  ...reversiRules,
  options: {
    generate: ['depth', 'solve', ...Object.keys(generateSchemas)],
    match: ['solve', ...Object.keys(matchSchemas)],
  },
  fixedLimit,
  generateSettings(given, { evaluation }) {
    // Without a net the search's values are not discs, so only the end of the game is worth learning.
    const defaults = { seed: 1, randomPlies: 10, lookahead: evaluation === 'hce' ? 100 : 70 };
    return { ...pickSettings(generateSchemas, given, defaults), ...fixedLimit(given) };
  },
  matchSettings: (given) => pickSettings(matchSchemas, given, { seed: 1, randomPlies: 10, maxOpeningScore: 6 }),
  selfPlayOpening,
  matchOpenings,
  records: reversiRecords,
  openEngine: openReversiEngine,
  trialPositions: { level: '------------------XO-----XXXO----OXOO-----OOX------------------- X', lopsided: [] },
  openTable: terminalTable,
};
