// What the other packages need and users do not. It may change in any release.
export { encodeBoard, moveIndex, orientation } from './encoding.js';
export { zeroFamily } from './family.js';
export { Network, type ModelFile, type Prediction, type Predictor } from './net/network.js';
export type { MoveOpinion, Opinion } from './net/opinion.js';
export { loadOnnxRuntime, openNetwork } from './node-runtime.js';
export { treeSchemas, treeSettings } from './search/options.js';
export { MAX_VISITS, TreeSearcher, type TreeAnalysis, type TreeLine } from './search/searcher.js';
export { TREE_DEFAULTS, type TreeSettings } from './search/settings.js';
export type { ZeroParameters } from './train/parameters.js';
