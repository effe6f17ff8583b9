// Self-play and matches in each game, behind the same options.
import { IgnError, type TaskOptions } from '@ign-train/base';
import { generateReversi, matchReversi } from '@ign-train/reversi';
import { identifyEngine } from '@ign-train/reversi/internal';
import { BUILTIN } from './builtin-engine.js';
import { openEngine, type EngineChoice } from './engine.js';
import { generate, type GenerateOptions } from './generate.js';
import { match, type MatchOptions } from './match.js';
import { findProgram } from './uci-engine.js';

/** Looks an Edax up as any engine is. */
function withProgram<Choice extends EngineChoice>(choice: Choice): Choice {
  return choice.engine === BUILTIN ? choice : { ...choice, engine: findProgram(choice.engine) };
}

const chess = {
  identify: async (choice: EngineChoice, task?: TaskOptions) => (await openEngine(choice, task)).identity,
  generate,
  match,
};

export const reversi = {
  identify: async (choice: EngineChoice) => (await identifyEngine(withProgram(choice))).identity,
  generate: (options: GenerateOptions) => generateReversi(withProgram(options)),
  match(options: MatchOptions & { solve?: number }) {
    const [first, second] = [options.first, options.second].map((side) => {
      const { depth, moveTime } = (side.depth ?? side.moveTime) === undefined ? options : side;
      return withProgram({ ...side, depth, moveTime, solve: options.solve });
    });
    return matchReversi({ ...options, first, second });
  },
};

export const playOf = (game: string): typeof chess | typeof reversi => (game === 'reversi' ? reversi : chess);

const REVERSI_ONLY = ['solve', 'lookahead'];
const SHARED = ['game', 'engine', 'net', 'depth', 'seed', 'randomPlies', 'threads', 'timeout'];
const SHARED_BY_WORK = {
  generate: ['generate', 'out', 'positions', 'key', 'hardware'],
  match: [
    'opponent',
    'opponentNet',
    'opponentDepth',
    'moveTime',
    'opponentMoveTime',
    'maxOpeningScore',
    'games',
    'sprt',
    'sprtModel',
    'minElo',
  ],
};

/** Refuses a setting that the game would pass over. `label` gives a setting's name as the user wrote it. */
export function refuseStraySettings(
  game: string,
  work: 'generate' | 'match',
  given: object,
  label = (name: string) => `"${name}"`,
): void {
  const forReversi = [...SHARED, ...SHARED_BY_WORK[work], ...REVERSI_ONLY];
  for (const [name, value] of Object.entries(given)) {
    if (value === undefined || (game === 'reversi' ? forReversi.includes(name) : !REVERSI_ONLY.includes(name)))
      continue;
    throw new IgnError('BAD_ARGUMENT', `${label(name)} does not apply to ${game}`);
  }
}
