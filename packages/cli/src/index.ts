export { audit, type AuditOptions, type AuditResult } from './play/audit.js';
export type { EngineChoice } from './play/engine.js';
export { generate, rescore } from './play/generate.js';
export type { GenerateOptions, GenerateResult, RescoreOptions, RescoreResult } from './play/generate.js';
export { ladder, type LadderOptions, type LadderResult } from './play/ladder.js';
export { match, type MatchLimit, type MatchOptions, type MatchResult, type MatchSide } from './play/match.js';
