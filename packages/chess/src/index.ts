export { bishopAttacks, kingAttacks, knightAttacks, pawnAttacks, rookAttacks } from './board/attacks.js';
export { Board } from './board/board.js';
export { START_FEN, chess960Fen, makeFen, parseFen } from './board/fen.js';
export { MAX_MOVES, hasLegalMove, legalMoves, listMoves, perft, type MoveList } from './board/generate.js';
export { givesCheck, isCapture, isInsufficientMaterial, isLegal, isTactical, pieceCount } from './board/rules.js';
export { makeSan, parseSan } from './board/san.js';
export * from './board/types.js';
export { makeUciMove, parseUciMove } from './board/uci-move.js';
export type { Clock, Player, PlayerFactory, Score, SearchLimit, SearchRequest, SearchResult } from '@ign-train/play';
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
  TACTICAL,
  chessKind,
  loadRow,
  type ChessBlock,
  type ChessLayout,
} from './data/columns.js';
export { importChessData, type ChessImportOptions } from './data/import.js';
export { openChessData } from './data/in-place.js';
export { ChessFiles, type ChessReadOptions, type FileSummary } from './data/read.js';
export { writeChessFile, type ChessWriteOptions } from './data/write.js';
export { readBook, type Book } from './play/book.js';
export type { GameRecord } from '@ign-train/play';
export type { Contestant } from '@ign-train/play/internal';
export { chessGame, type ChessExtras, type ChessGame } from './play/game.js';
export type { FixedLimit, GameSettings, GenerateSettings } from './play/settings.js';
export { inspectChess, type ChessInspection } from './data/inspect.js';
export { chessFormats } from './formats/formats.js';
export { outcomeByRule, type Outcome } from './play/rules.js';
export { selfPlay, type SelfPlayOptions } from './play/self-play.js';
export {
  HandcraftedEvaluator,
  Searcher,
  type Analysis,
  type AnalysisOptions,
  type Evaluator,
  type Limit,
} from './web.js';
