// What the other packages need and users do not. It may change in any release.
export { sniffReversiFormat } from './data/read.js';
export { reversiTable } from './data/table.js';
export { isEvalFile } from './net/eval-file.js';
export { identifyEngine, type IdentifiedEngine } from './play/engine.js';
export { lookaheadSchema, solveSchema } from './settings.js';
