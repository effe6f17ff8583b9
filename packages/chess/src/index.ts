export {
  ATTACKS,
  between,
  bishopAttacks,
  kingAttacks,
  knightAttacks,
  lineThrough,
  pawnAttacks,
  rookAttacks,
} from './board/attacks.js';
export { dropLowest, hasSquare, lowestBit, lowestSquare, popCount, squareHi, squareLo } from './board/bits.js';
export { Board } from './board/board.js';
export { START_FEN, chess960Fen, makeFen, parseFen } from './board/fen.js';
export {
  MAX_MOVES,
  hasLegalMove,
  legalMoves,
  listMoves,
  perft,
  pseudoLegalMoves,
  tacticalMoves,
  type MoveList,
} from './board/generate.js';
export {
  givesCheck,
  hasChess960Castling,
  isCapture,
  isInsufficientMaterial,
  isLegal,
  isPseudoLegal,
  isTactical,
  pieceCount,
} from './board/rules.js';
export { makeSan, parseSan } from './board/san.js';
export * from './board/types.js';
export { makeUciMove, parseUciMove } from './board/uci-move.js';
export type { Clock, Player, PlayerFactory, Score, SearchLimit, SearchRequest, SearchResult } from './player.js';
export { UciEngine, type UciEngineOptions } from './uci/engine.js';
export type { UciOption, UciValue } from './uci/protocol.js';
export {
  CHESS_COLUMNS,
  IN_CHECK,
  MATE_SCORE,
  NO_PLY,
  NO_RESULT,
  KNOWN_WIN,
  NO_SCORE,
  PositionAppender,
  TACTICAL,
  chessKind,
  loadRow,
  type ChessBlock,
  type ChessLayout,
} from './data/columns.js';
export { importChessData, type ChessImportOptions } from './data/import.js';
export { chessDecoders, openChessData } from './data/in-place.js';
export { ChessFiles, type ChessReadOptions, type FileSummary } from './data/read.js';
export { writeChessFile, type ChessWriteOptions } from './data/write.js';
export { replayBatches, replayGames, type Replayed } from './play/audit/replay.js';
export { readBook, type Book } from './play/book.js';
export type { GameRecord } from './play/game-record.js';
export { playMatch, type Contestant, type PlayedMatch, type PlayMatchOptions } from './play/match.js';
export { probePlayer, requireUnclamped, type Probe } from './play/probe.js';
export { rescoreData, type Rescored } from './play/rescore.js';
export { receiveRecord } from './play/receive.js';
export { selfPlay, selfPlayPool, type SelfPlayOptions } from './play/self-play.js';
export {
  fixedLimit,
  gameSchemas,
  generateDefaults,
  generateSchemas,
  generateSettings,
  limitSchemas,
  matchDefaults,
  treeSearchDefaults,
  type FixedLimit,
  type GameSettings,
  type GenerateSettings,
} from './play/settings.js';
export { writeGames, type Labeller, type WriteGamesOptions, type WrittenGames } from './play/write-games.js';
export { inspectChess, type ChessInspection } from './data/inspect.js';
export { chessTable } from './data/table.js';
export { chessFormats } from './formats/formats.js';
export { VISITED_MOVES, visitsKind, type VisitBlock } from './data/visits.js';
export { unpackBoard } from './data/packed-board.js';
export { outcomeByRule, type Outcome } from './play/game.js';
