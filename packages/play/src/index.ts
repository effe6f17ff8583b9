// The statistics are written in core, which released them and which this package imports.
export { estimateElo, sprt } from '@ign-train/core';
export type { EloEstimate, MatchSummary, Pentanomial, SprtOptions, SprtState } from '@ign-train/core';
export { audit, type AuditOptions, type AuditResult } from './audit/audit.js';
export type { EngineChoice, Identity, NetTrial, OpenedEngine } from './engine.js';
export type { Game, Records, RowMaker } from './game.js';
export { generate, type GenerateOptions, type GenerateResult } from './generate/generate.js';
export { match, type MatchLimit, type MatchOptions, type MatchResult, type MatchSide } from './match/match.js';
export type { Clock, FixedLimit, Player, PlayerFactory, Score, Variant } from './player.js';
export type { SearchLimit, SearchRequest, SearchResult } from './player.js';
export { work, type WorkOptions, type WorkResult } from './queue/worker.js';
export type { GameRecord } from './record.js';
export { rescore, type RescoreOptions, type RescoreResult } from './rescore.js';
export type { Adjudication, GameResult, GameSettings, Opening, Openings, Outcome, Position, Rules } from './rules.js';
export type { SelfPlaySettings } from './rules.js';
