// What the other packages need and users do not. It may change in any release.
export type { PlayerFactory, Score, SearchLimit, SearchRequest, SearchResult } from '@ign-train/play/internal';
export { VISITED_MOVES } from '@ign-train/play/internal';
export { popCount } from './board/bits.js';
export { chess960Fen } from './board/fen.js';
export { hasLegalMove, legalMoves, MAX_MOVES, perft, pseudoLegalMoves, tacticalMoves } from './board/generate.js';
export { givesCheck, isInsufficientMaterial, isLegal, isPseudoLegal, isTactical, pieceCount } from './board/rules.js';
export {
  BLACK,
  CASTLING,
  KING,
  makePiece,
  moveKind,
  NO_MOVE,
  NO_PIECE,
  PIECE_LETTERS,
  pieceColour,
  pieceType,
  ROOK,
  squareName,
  WHITE,
} from './board/types.js';
export {
  chessKind,
  IN_CHECK,
  KNOWN_WIN,
  NO_PLY,
  NO_RESULT,
  NO_SCORE,
  PositionAppender,
  TACTICAL,
} from './data/columns.js';
export { importChessData } from './data/import.js';
export { openChessData } from './data/in-place.js';
export { unpackBoard } from './data/packed-board.js';
export type { ChessReadOptions } from './data/read.js';
export type { VisitBlock } from './data/visits.js';
export { writeChessFile } from './data/write.js';
export { readBook } from './play/book.js';
export { chessGame, type ChessGame } from './play/game.js';
export { describeStanding, ladder, ladderOptions, type LadderOptions, type LadderResult } from './play/ladder.js';
export type { Variant } from './play/openings.js';
export { generateSettings, treeSearchDefaults, type GameSettings } from './play/settings.js';
export type { Limit } from './search/budget.js';
export { askEngine, type AskedEngine } from './uci/check.js';
export { UciEngine, type UciEngineOptions } from './uci/engine.js';
export { printsOwnUnits } from './uci/normalisation.js';
export type { NetKnowledge } from './uci/open.js';
export { PHASE_STARTS, unitAtMaterial } from './uci/phases.js';
export type { Column } from './uci/trial/columns.js';
export { bestAgreement, type Comparison, type NetValues, type Readings } from './uci/trial/compare.js';
export { checkedPositions } from './uci/trial/positions.js';
export { UNIT_NOTE } from './data/unit.js';
export { chessRules } from './play/rules.js';
