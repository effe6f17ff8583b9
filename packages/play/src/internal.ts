// What the other packages need and users do not. It may change in any release.
export { attestData, type AttestDataOptions, type AttestedData } from './attest/attest.js';
export {
  auditStatement,
  replayableSource,
  usualMemoryLimit,
  type AuditedStatement,
  type AuditJob,
} from './audit/audit.js';
export { originsOf } from './audit/rescored.js';
export { isBuiltinName, WrongEngine } from './audit/stated-engine.js';
export { buildEngine, doubtAboutEmbedding, runBuild } from './build-engine.js';
export {
  BUILTIN,
  fileStatus,
  NET_OPTION,
  splitNet,
  watchFiles,
  type EngineChoice,
  type FoundUnit,
  type GenfensRequest,
  type Identity,
  type NetTrial,
  type OpenedEngine,
  type OptionValue,
} from './engine.js';
export type { GameOptions, GameTags, Records, RowMaker, ServeOptions, SkipCounts } from './game.js';
export type { Turns } from './generate/game-notes.js';
export { RepeatTable } from './generate/repeat-table.js';
export { recordReader } from './generate/stored-games.js';
export { writeGames } from './generate/write-games.js';
export type { Contestant } from './match/contestant.js';
export { readMatchFolder } from './match/folder.js';
export { checkMatchOptions } from './match/match.js';
export { playMatch } from './match/pairs.js';
export { summaryFields } from './match/summary-fields.js';
export type { Neighbourhood, NeighbourSettings } from './neighbours.js';
export { refuseOptions } from './options/door.js';
export { engineOptions, enginesAtOnce, limitOptions, playSettings, PROGRAM, SETTING } from './options/engine.js';
export { attestDataOptions, auditOptions, generateOptions, rescoreOptions, workOptions } from './options/generate.js';
export { matchOptions, type MatchLimit, type MatchSide } from './options/match.js';
export { pickSettings } from './pick-settings.js';
export {
  STANDARD,
  type Clock,
  type FixedLimit,
  type Player,
  type PlayerFactory,
  type Score,
  type SearchLimit,
  type SearchRequest,
  type SearchResult,
} from './player.js';
export { playChosen, Playout, type Turn } from './playout.js';
export { EngineProcess } from './process/process.js';
export { findProgram, launch } from './process/programs.js';
export { receiveRecord } from './queue/receive.js';
export {
  MAX_VISITS,
  splitMoves,
  storedScore,
  VISITED_MOVES,
  type GameRecord,
  type ScoreFault,
  type StoredScore,
} from './record.js';
export type {
  Adjudication,
  GameResult,
  GameSettings,
  Opening,
  Openings,
  Outcome,
  Position,
  Rules,
  SelfPlaySettings,
} from './rules.js';
export { variantOf } from './rules.js';
export { playOut, selfPlay, toRecord, type GamePlayer, type SelfPlayJob, type SelfPlayOptions } from './self-play.js';
export { MatchTally, type GamePoints, type MatchSummary } from './statistics/tally.js';
export { drawGrid, playAtTable, type PlayedGame, type Table, type TableOptions, type Terminal } from './terminal.js';
export { readLabelChoice } from './rescore.js';
