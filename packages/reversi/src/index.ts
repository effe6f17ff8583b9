export { Board, squareName } from './board/board.js';
export { boardAt, type ReversiBlock } from './data/layout.js';
export { PatternNet } from './evaluation/pattern-net.js';
export { NativeSearcher as Searcher } from './search/solver.js';
