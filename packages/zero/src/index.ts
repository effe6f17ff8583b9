export { encodeBoard, moveIndex, orientation, POLICY_MOVES } from './encoding.js';
export { loadZeroNet, zeroFamily } from './family.js';
export { defineZeroNet, type Heads, type Layers, type ZeroArchitecture } from './net/architecture.js';
export { ZeroNet } from './net/net.js';
export { loadOnnxRuntime, Network, type ModelFile, type Prediction, type Predictor } from './net/network.js';
export { TreeSearcher, type TreeAnalysis, type TreeLimit } from './search/searcher.js';
export { TREE_DEFAULTS, treeSchemas, treeSettings, type TreeSettings } from './search/settings.js';
export type { ZeroParameters } from './train/parameters.js';
