export { Board, squareName } from './board/board.js';
export { PatternNet } from './evaluation/pattern-net.js';
export { NativeSearcher as Searcher } from './search/solver.js';
