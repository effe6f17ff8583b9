// What runs in a browser: nothing here may import a module of Node.
export type { Score } from '@ign-train/play/internal';
export { Board } from './board/board.js';
export { makeFen, parseFen, START_FEN } from './board/fen.js';
export { listMoves } from './board/generate.js';
export { makeSan, parseSan } from './board/san.js';
export { makeUciMove, parseUciMove } from './board/uci-move.js';
export type { Limit } from './search/budget.js';
export type { Evaluator } from './search/evaluation/evaluator.js';
export { HandcraftedEvaluator } from './search/evaluation/handcrafted.js';
export { Searcher, type Analysis, type AnalysisOptions } from './search/searcher.js';
