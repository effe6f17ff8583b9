// The calls that run engines, for either game.
import { basename } from 'node:path';
import type { TaskOptions } from '@ign-train/base';
import { leavesOf, settle, valueAt, type Options, type OptionsOf } from '@ign-train/base/internal';
import { isEvalFile } from '@ign-train/reversi/internal';
import { auditOptions, generateOptions, rescoreOptions, workOptions } from '../options/generate.js';
import { ladderOptions, matchOptions } from '../options/match.js';
import { work as workForChess, type WorkResult } from '../queue/worker.js';
import { audit as auditChess, type AuditResult } from './audit.js';
import type { EngineChoice } from './engine.js';
import { playOf, refuseStraySettings } from './games.js';
import { rescore as rescoreChess, type GenerateResult, type RescoreResult } from './generate.js';
import { ladder as climb, type LadderResult } from './ladder.js';
import type { MatchResult } from './match.js';

export interface GenerateOptions extends OptionsOf<typeof generateOptions>, TaskOptions {}
export interface RescoreOptions extends OptionsOf<typeof rescoreOptions>, TaskOptions {}
export interface WorkOptions extends OptionsOf<typeof workOptions>, TaskOptions {}
export interface AuditOptions extends OptionsOf<typeof auditOptions>, TaskOptions {}
export interface MatchOptions extends OptionsOf<typeof matchOptions>, TaskOptions {}
export interface LadderOptions extends OptionsOf<typeof ladderOptions>, TaskOptions {}

async function guessGame(sides: EngineChoice[]): Promise<string> {
  for (const { net } of sides) if (net !== undefined && (await isEvalFile(net))) return 'reversi';
  return /edax/i.test(basename(sides[0].engine)) ? 'reversi' : 'chess';
}

function refuseStrayOptions(game: string, work: 'generate' | 'match', schema: Options, options: object): void {
  for (const { flag, key, place } of leavesOf(schema)) {
    const name = (flag || key).replace(/-./g, (dashed) => dashed[1].toUpperCase());
    refuseStraySettings(game, work, { [name]: valueAt(options, place) }, () => `--${flag || key}`);
  }
}

/** Makes a data set from an engine's games against itself. */
export async function generate(given: GenerateOptions): Promise<GenerateResult> {
  const options = await settle(generateOptions, given);
  const game = options.game ?? (await guessGame([options]));
  refuseStrayOptions(game, 'generate', generateOptions, options);
  return playOf(game).generate(options) as Promise<GenerateResult>;
}

/** Plays two engines, or two nets in one engine, against each other. `discs` is the mean lead in Reversi. */
export async function match(given: MatchOptions): Promise<MatchResult & { discs?: number }> {
  const options = await settle(matchOptions, given);
  const game = options.game ?? (await guessGame([options.first, options.second]));
  refuseStrayOptions(game, 'match', matchOptions, options);
  return playOf(game).match(options) as Promise<MatchResult>;
}

export async function rescore(options: RescoreOptions): Promise<RescoreResult> {
  return rescoreChess(await settle(rescoreOptions, options));
}

export async function work(options: WorkOptions): Promise<WorkResult> {
  return workForChess(await settle(workOptions, options));
}

export async function audit(options: AuditOptions): Promise<AuditResult> {
  return auditChess(await settle(auditOptions, options));
}

export async function ladder(options: LadderOptions): Promise<LadderResult> {
  return climb(await settle(ladderOptions, options));
}
