// What the other packages need and users do not. It may change in any release.
export { gamesOf, replay, type ReplayOptions, type Units } from './audit/replay.js';
export { rescoredBatchesOf } from './audit/rescored.js';
export { refuseOptions } from './options/door.js';
export { engineOptions, enginesAtOnce, limitOptions, playSettings, PROGRAM, SETTING } from './options/engine.js';
export { attestDataOptions, auditOptions, generateOptions, rescoreOptions, workOptions } from './options/generate.js';
export { matchOptions } from './options/match.js';
export {
  BUILTIN,
  fileStatus,
  NET_OPTION,
  splitNet,
  watchFiles,
  type GenfensRequest,
  type OptionValue,
} from './engine.js';
export type { GameOptions, GameTags, RunFacts, ServeOptions, SkipCounts } from './game.js';
export { RepeatTable } from './generate/repeat-table.js';
export { writeGames, type WriteGamesOptions, type WrittenGames } from './generate/write-games.js';
export { checkMatchOptions } from './match/match.js';
export type { Contestant } from './match/contestant.js';
export { readMatchFolder } from './match/folder.js';
export { playMatch, type PlayedMatch, type PlayMatchOptions } from './match/pairs.js';
export { summaryFields } from './match/summary-fields.js';
export { STANDARD } from './player.js';
export { playChosen, Playout, type Turn } from './playout.js';
export { withPlayers } from './pool.js';
export { receiveRecord } from './queue/receive.js';
export { MAX_VISITS, splitMoves, storedScore, VISITED_MOVES, type ScoreFault, type StoredScore } from './record.js';
export type { Rescored } from './rescoring/write-rescored.js';
export { playOut, selfPlay, selfPlayPool, toRecord } from './self-play.js';
export type { GamePlayer, PlayOptions, SelfPlayJob, SelfPlayOptions } from './self-play.js';
export { probePlayer, requireUnclamped, type Probe, type ProbeOptions } from './trial/probe.js';
export { requireNetInUse, teacherAfter, type Labeller } from './trial/trial.js';
export { drawGrid, playAtTable, type PlayedGame, type Table, type TableOptions, type Terminal } from './terminal.js';
export { attestData, type AttestDataOptions, type AttestedData } from './attest/attest.js';
export { NEIGHBOUR_DEFAULTS, NEIGHBOUR_LIMITS, type Neighbourhood, type NeighbourSettings } from './neighbours.js';
export { buildEngine, shellCommand } from './build-engine.js';
export { pickSettings } from './pick-settings.js';
export { countFrom, openPool, runInOrder, type Pool, type PoolOptions } from './process/pool.js';
export { EngineProcess } from './process/process.js';
export { findProgram, killWindowsTree, launch, programAt, type Launched } from './process/programs.js';
export { estimateElo, type EloEstimate, type Pentanomial } from './statistics/elo.js';
export { sprt, type SprtOptions, type SprtState } from './statistics/sprt.js';
export { MatchTally, type GamePoints, type MatchSummary } from './statistics/tally.js';
export * from './shares/step.js';
export * from './shares/gpu.js';
export * from './shares/loop.js';
export * from './shares/data.js';
export * from './shares/labels.js';
export * from './shares/verify.js';
export * from './shares/engines.js';
export * from './shares/reversi.js';
