export { WHITE } from '../board/board.js';
export { parseGgf } from '../data/ggf.js';
export { hasMagic, MAGIC, MAX_FILE_BYTES, widthOfSize } from '../evaluation/pattern-net.js';
export type { Builtin } from '../play/engine.js';
export { reversiGame } from '../play/game.js';
export { Follower, reversiRules, SQUARE_NAMES } from '../play/rules.js';
export { timeFor } from '../play/time.js';
export { limitSchemas, usualSolve } from '../settings.js';
export { PATTERNS } from '../evaluation/patterns.js';
