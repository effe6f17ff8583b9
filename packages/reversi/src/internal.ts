// What the other packages need and users do not. It may change in any release.
export { countBits } from './board/bitboards.js';
export { BLACK, parseSquare, perft, WHITE } from './board/board.js';
export { originOfFormats, sniffReversiFormat } from './data/formats.js';
export { replay } from './data/games.js';
export { parseGgf } from './data/ggf.js';
export { boardAt, boardWords, packGames, type ReversiBlock } from './data/layout.js';
export { ReversiFiles } from './data/read.js';
export { Architecture } from './evaluation/architecture.js';
export { PatternEvaluator } from './evaluation/evaluators.js';
export { hasMagic, MAGIC, MAX_FILE_BYTES, trailerOf, widthOfSize } from './evaluation/file-layout.js';
export { discScore } from './evaluation/pattern-net.js';
export {
  BIAS_SLOT,
  codesOf,
  mirrorsOf,
  patterns,
  PATTERNS,
  PLIES,
  SCALE,
  shapes,
  SLOTS,
  slotTable,
  type Shape,
} from './evaluation/patterns.js';
export { reversiGame, type ReversiGame } from './play/game.js';
export { Follower, reversiRules, SQUARE_NAMES } from './play/rules.js';
export { timeFor } from './play/time.js';
export type { Choice } from './search/searcher.js';
export { exactScore, solve } from './search/solver.js';
export { limitSchemas, usualSolve } from './settings.js';
