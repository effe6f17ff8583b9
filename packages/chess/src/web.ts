// What runs in a browser: nothing here may import a module of Node.
export type { Score } from '@ign-train/play';
export { Board } from './board/board.js';
export { makeFen, parseFen, START_FEN } from './board/fen.js';
export { listMoves } from './board/generate.js';
export { makeSan, parseSan } from './board/san.js';
export { makeUciMove, parseUciMove } from './board/uci-move.js';
