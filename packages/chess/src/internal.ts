// What the other packages need and users do not. It may change in any release.
export { ATTACKS, between, lineThrough } from './board/attacks.js';
export { dropLowest, hasSquare, lowestBit, lowestSquare, popCount, squareHi, squareLo } from './board/bits.js';
export { pseudoLegalMoves, tacticalMoves } from './board/generate.js';
export { hasChess960Castling, isPseudoLegal } from './board/rules.js';
export { PositionAppender } from './data/columns.js';
export { chessDecoders } from './data/in-place.js';
export {
  fixedLimit,
  gameSchemas,
  generateDefaults,
  generateSchemas,
  generateSettings,
  matchDefaults,
  treeSearchDefaults,
} from './play/settings.js';
export { chessTable } from './data/table.js';
export { VISITED_MOVES, visitsKind, type VisitBlock } from './data/visits.js';
export { unpackBoard } from './data/packed-board.js';
export { chessData } from './data/game-data.js';
export { describeStanding, ladder, ladderOptions, type LadderOptions, type LadderResult } from './play/ladder.js';
export type { Variant } from './play/openings.js';
export * from './shares/step.js';
export * from './shares/gpu.js';
export * from './shares/loop.js';
export * from './shares/data.js';
export * from './shares/labels.js';
export * from './shares/verify.js';
export * from './shares/engines.js';
export * from './shares/reversi.js';
