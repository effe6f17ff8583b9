export { audit, type AuditOptions, type AuditResult } from './audit/audit.js';
export type { Game } from './game.js';
export { generate, type GenerateOptions, type GenerateResult } from './generate/generate.js';
export { match, type MatchOptions, type MatchResult } from './match/match.js';
export { work, type WorkOptions, type WorkResult } from './queue/worker.js';
export { rescore, type RescoreOptions, type RescoreResult } from './rescore.js';
export { estimateElo, type EloEstimate, type Pentanomial } from './statistics/elo.js';
export { sprt, type SprtOptions, type SprtState } from './statistics/sprt.js';
