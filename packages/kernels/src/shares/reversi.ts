export { createReversiTree, type PatternTables } from '../fm/tree.js';
