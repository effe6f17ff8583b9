// What the other packages need and users do not. It may change in any release.
export { replayBatches, replayGames, type Replay, type Replayed, type ReplayOptions } from './audit/replay.js';
export { BUILTIN, fileStatus, NET_OPTION, splitNet, watchFiles, type GenfensRequest } from './engine.js';
export type { GameTags, RunFacts, SkipCounts } from './game.js';
export { RepeatTable } from './generate/repeat-table.js';
export { writeGames, type WriteGamesOptions, type WrittenGames } from './generate/write-games.js';
export { checkMatchOptions } from './match/match.js';
export { playMatch, type Contestant, type PlayedMatch, type PlayMatchOptions } from './match/pairs.js';
export { STANDARD } from './player.js';
export { playChosen, Playout, type Turn } from './playout.js';
export { withPlayers } from './pool.js';
export { receiveRecord } from './queue/receive.js';
export { MAX_VISITS, splitMoves, storedScore, VISITED_MOVES, type ScoreFault, type StoredScore } from './record.js';
export { rescoreData, type Rescored, type RescoreDataOptions } from './rescore.js';
export { playOut, selfPlay, selfPlayPool, toRecord } from './self-play.js';
export type { GamePlayer, PlayOptions, SelfPlayJob, SelfPlayOptions } from './self-play.js';
export { probePlayer, requireUnclamped, type Probe, type ProbeOptions } from './trial/probe.js';
export { requireNetInUse, teacherAfter, type Labeller } from './trial/trial.js';
export { drawGrid, playAtTable, type PlayedGame, type Table, type TableOptions, type Terminal } from './terminal.js';
