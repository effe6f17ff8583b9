// What the other packages need and users do not. It may change in any release.
export { originOfFormats, sniffReversiFormat } from './data/formats.js';
export { reversiData } from './data/game-data.js';
export { reversiTable } from './data/table.js';
export { lookaheadSchema, solveSchema } from './settings.js';
export { countBits } from './board/bitboards.js';
export { BLACK } from './board/board.js';
export { replay } from './data/games.js';
export { boardWords, packGames } from './data/layout.js';
export {
  BIAS_SLOT,
  PLIES,
  SCALE,
  SLOTS,
  codesOf,
  mirrorsOf,
  patterns,
  shapes,
  slotTable,
  type Shape,
} from './evaluation/patterns.js';
export { PatternEvaluator } from './evaluation/evaluators.js';
export { readReversiBook, type ReversiBook, type ReversiOpening } from './data/book.js';
export * from './shares/step.js';
export * from './shares/gpu.js';
export * from './shares/loop.js';
export * from './shares/data.js';
export * from './shares/labels.js';
export * from './shares/verify.js';
export * from './shares/engines.js';
export * from './shares/reversi.js';
export type { ReversiGame } from './play/game.js';
