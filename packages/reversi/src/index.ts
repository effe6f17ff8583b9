export { boardAt, reversiColumns, type ReversiBlock } from './data/layout.js';
export { reversiFormats } from './data/formats.js';
export { importReversiData, ReversiFiles } from './data/read.js';
export type { ReversiFile, ReversiReadOptions } from './data/read.js';
export { inspectReversi, type ReversiInspection } from './data/table.js';
export { discScore, PatternNet } from './evaluation/pattern-net.js';
export { Board, parseSquare, perft, squareName } from './board/board.js';
export type { Choice, SearchLimits } from './search/searcher.js';
export { exactScore, NativeSearcher as Searcher, solve } from './search/solver.js';
