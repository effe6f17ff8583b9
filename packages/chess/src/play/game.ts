import { IgnError } from '@ign-train/base';
import { type TaskOptions } from '@ign-train/base/internal';
import type { Game } from '@ign-train/play';
import { type EngineChoice, type OpenedEngine, pickSettings, BUILTIN } from '@ign-train/play/internal';
import { chessData } from '../data/game-data.js';
import { openUciEngine, type NetKnowledge } from '../uci/open.js';
import { readBook } from './book.js';
import { formatGame } from './game-pgn.js';
import { matchOpenings, selfPlayOpening } from './openings.js';
import { chessRecords } from './records.js';
import { chessRules } from './rules.js';
import { fixedLimit, gameSchemas, generateSchemas, generateSettings, matchDefaults } from './settings.js';
import { chessOptions, treeSearchDefaults, type GameSettings, type GenerateSettings } from './settings.js';
import { terminalTable } from './terminal.js';

export type ChessGame = Game<GenerateSettings, GameSettings, typeof chessOptions>;

/** What the packages above this one bring to the game. */
export interface ChessExtras {
  /** Opens `--engine builtin`. */
  openBuiltin?(choice: EngineChoice): Promise<OpenedEngine>;
  /** Without it, no engine's net can be confirmed by its values. */
  nets?: NetKnowledge;
}

const TRIAL_POSITIONS = {
  level: 'r1bq1rk1/pp2bppp/2n1pn2/2pp4/2PP4/1PN1PN2/PB2BPPP/R2Q1RK1 b - - 0 9',
  // No mate is near.
  lopsided: [
    '1nbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w - - 0 1',
    'rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/1NB1KBNR b - - 0 1',
    '4kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w - - 0 1',
    'rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/4KBN1 b - - 0 1',
    'rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/2BQKBNR w - - 0 1',
    '1nb1kbnr/1ppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR b - - 0 1',
    'rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/2B1KBNR w - - 0 1',
    '4kbnr/1ppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR b - - 0 1',
  ],
};

/** With the two at odds, an engine would write castling in one way and be sent it in the other. */
function agreeingWith<Settings extends GameSettings>(
  settings: Settings,
  engines: (Partial<EngineChoice> | undefined)[],
): Settings {
  const { variant } = settings;
  for (const [name, value] of engines.flatMap((engine) => Object.entries(engine?.options ?? {}))) {
    if (!/^uci_chess960$/i.test(name) || /true/i.test(String(value)) === (variant !== 'standard')) continue;
    const advice = 'leave the option out, as --variant standard, chess960 or dfrc sets it';
    throw new IgnError('BAD_ENGINE_OPTION', `${name}=${value} contradicts the variant ${variant}; ${advice}`);
  }
  return settings;
}

/** Chess with UCI engines. `chess` of `@ign-train/engine` is this with the built-in engine and with nets. */
export function chessGame({ openBuiltin, nets }: ChessExtras = {}): ChessGame {
  async function openEngine(choice: EngineChoice, task: TaskOptions = {}): Promise<OpenedEngine> {
    if (choice.engine !== BUILTIN) return openUciEngine(choice, task, nets);
    if (openBuiltin) return openBuiltin(choice);
    throw new IgnError('ENGINE_NOT_STARTED', 'the built-in engine is in @ign-train/engine; use its "chess"');
  }
  return {
    name: 'chess',
    ...chessRules,
    data: chessData,
    options: chessOptions,
    lacks: ['solve'],
    fixedLimit,
    generateSettings(given, { evaluation, hasBook, hasGenfens }) {
      // The engine's openings are random already.
      const defaults = { ...(evaluation === 'zero' && treeSearchDefaults), ...(hasGenfens && { randomPlies: 0 }) };
      const settings = generateSettings(pickSettings(generateSchemas, given, defaults), hasBook);
      return agreeingWith(settings, [given]);
    },
    matchSettings(given, hasBook) {
      const { first, second } = given as Partial<Record<'first' | 'second', EngineChoice>>;
      return agreeingWith(pickSettings(gameSchemas, given, matchDefaults(hasBook)), [first, second]);
    },
    readBook,
    selfPlayOpening,
    matchOpenings,
    judgingLimit: { depth: 4 },
    gameFormat: 'pgn',
    formatGame,
    records: chessRecords,
    openEngine,
    trialPositions: TRIAL_POSITIONS,
    openTable: async (options) =>
      terminalTable((await openEngine({ engine: BUILTIN, net: options.net })).player, options),
  };
}
