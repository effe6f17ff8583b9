export type { Evaluator } from './evaluation/evaluator.js';
export { HandcraftedEvaluator } from './evaluation/handcrafted.js';
export { createNetEvaluator, type NetEvaluator } from './evaluation/net-evaluator.js';
export { ENGINE_NAME } from './identity.js';
export { builtinPlayers, type BuiltinOptions } from './player.js';
export type { Limit } from './search/budget.js';
export { Searcher, type Analysis, type AnalysisOptions } from './search/searcher.js';
export { DEFAULT_HASH_MB } from './search/transposition-table.js';
export { serveUci, type UciOptions } from './uci/session.js';
