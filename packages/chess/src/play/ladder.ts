import { existsSync } from 'node:fs';
import { readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { IgnError } from '@ign-train/base';
import {
  type TaskOptions,
  readDocument,
  withFolderLock,
  writeAtomic,
  writeOutput,
  type OptionsOf,
  option,
  REQUIRED,
} from '@ign-train/base/internal';
import { mix32 } from '@ign-train/core/internal';
import { match, type Game } from '@ign-train/play';
import { type EngineChoice, engineOptions, enginesAtOnce, SETTING } from '@ign-train/play/internal';
import { badge } from './badge.js';

export const ladderOptions = {
  ...engineOptions,
  threads: enginesAtOnce,
  out: option.path('the folder for the progress, the games and the badge', { ...REQUIRED, default: 'ladder' }),
  stockfish: option.path('the Stockfish to play', { default: 'stockfish', path: 'or name' }),
  games: option.count('games at each level, of which 60% must be won', { ...SETTING, default: 10 }),
  moveTime: option.count('milliseconds for a move, for both sides', { ...SETTING, default: 100 }),
  maxLevel: option.whole('stop after passing this level', { default: 20 }),
  seed: option.whole('decides the openings', { default: 1 }),
  restart: option.toggle('forget the saved progress'),
};

export interface LadderOptions extends OptionsOf<typeof ladderOptions>, TaskOptions {}

export interface LadderRung {
  level: number;
  wins: number;
  draws: number;
  losses: number;
}

export interface LadderResult {
  /** The highest level passed, or null for none. */
  level: number | null;
  /** The level that was not passed; null if the climb ended at `maxLevel`. */
  next: { level: number; percentWon: number } | null;
  rungs: LadderRung[];
  /** The path of an SVG badge. */
  badge: string;
}

interface Saved {
  format: 'ign-train/ladder';
  version: 1;
  /** What the results are true of. */
  setup: object;
  rungs: LadderRung[];
}

const BADGE_LABEL = 'Stockfish ladder';
const TOP_LEVEL = 20;
const PERCENT_TO_PASS = 60;
const counts = Object.fromEntries(
  ['level', 'wins', 'draws', 'losses'].map((key) => [key, { type: 'integer', minimum: 0 }]),
);
const savedSchema = {
  type: 'object',
  required: ['format', 'version', 'setup', 'rungs'],
  properties: {
    format: { const: 'ign-train/ladder' },
    version: { const: 1 },
    rungs: { type: 'array', items: { type: 'object', required: Object.keys(counts), properties: counts } },
  },
};

const percentWon = ({ wins, draws, losses }: LadderRung): number => (100 * wins) / (wins + draws + losses);
const isPassed = (rung: LadderRung): boolean => percentWon(rung) >= PERCENT_TO_PASS;

function standing(rungs: LadderRung[]): Pick<LadderResult, 'level' | 'next'> {
  const failed = rungs.find((rung) => !isPassed(rung));
  const next = failed ? { level: failed.level, percentWon: Number(percentWon(failed).toFixed(1)) } : null;
  return { level: rungs.findLast(isPassed)?.level ?? null, next };
}

export function describeStanding({ level, next }: Pick<LadderResult, 'level' | 'next'>): string {
  return `${level === null ? 'no level' : `level ${level}`}${next ? `, ${next.percentWon}% won against ${next.level}` : ''}`;
}

/** Climbs Stockfish's skill levels from 0 until one is not passed. A level is played once: luck gets no second try. */
export function ladder(chess: Game, options: LadderOptions): Promise<LadderResult> {
  const { out, stockfish = 'stockfish', games = 10, moveTime = 100, maxLevel = TOP_LEVEL, seed = 1 } = options;
  const { engine, net, timeout, threads, signal, onProgress, onWarning } = options;
  const progressPath = join(out, 'ladder.json');
  const badgePath = join(out, 'ladder.svg');
  const opponent = (level: number): EngineChoice => ({ engine: stockfish, options: { 'Skill Level': level }, timeout });

  return withFolderLock(out, async () => {
    const climber = await chess.openEngine(options, options);
    const keeper = await chess.openEngine(opponent(0), options);
    const facts = { ...climber.identity, stockfish: keeper.identity.engine.name, games, moveTime, seed };
    let saved: Saved = { format: 'ign-train/ladder', version: 1, setup: JSON.parse(JSON.stringify(facts)), rungs: [] };
    if (!options.restart && existsSync(progressPath)) {
      const earlier = await readDocument<Saved>(progressPath, savedSchema);
      if (!isDeepStrictEqual(earlier.setup, saved.setup)) {
        const advice = 'name another folder, or start again with --restart';
        throw new IgnError('OTHER_RUN', `${progressPath}: this climb had another engine, net or settings; ${advice}`);
      }
      saved = earlier;
    }

    const { rungs } = saved;
    for (let level = rungs.length; level <= Math.min(maxLevel, TOP_LEVEL) && rungs.every(isPassed); level++) {
      const pgn = join(out, `level-${level}.pgn`);
      await rm(pgn, { force: true });
      const { wins, draws, losses } = await match(chess, {
        first: { engine, net, arch: options.arch, options: options.options, timeout },
        second: opponent(level),
        games,
        moveTime,
        threads,
        pgn,
        signal,
        onWarning,
        seed: mix32(seed) + level,
        // A weakened Stockfish knows the true score and still throws the game away, so scores decide nothing.
        winPlies: 0,
        drawPlies: 0,
        // A level has too few games to bear a forfeit.
        maxForfeits: 0,
        onProgress: (progress) => onProgress?.({ ...progress, task: `level ${level}` }),
      });
      rungs.push({ level, wins, draws, losses });
      await writeAtomic(progressPath, `${JSON.stringify(saved, null, 2)}\n`);
    }
    const isOurs = (await readFile(badgePath, 'utf8').catch(() => '')).includes(`<title>${BADGE_LABEL}: `);
    await writeOutput(badgePath, badge(BADGE_LABEL, describeStanding(standing(rungs))), { force: isOurs, onWarning });
    return { ...standing(rungs), rungs, badge: badgePath };
  });
}
