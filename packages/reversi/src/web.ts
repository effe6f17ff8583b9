// What runs in a browser: nothing here may import a module of Node.
export { Board, parseSquare, squareName } from './board/board.js';
export { discScore, PatternNet } from './evaluation/pattern-net.js';
export { Searcher, type Choice, type SearchLimits } from './search/searcher.js';
