export { encodeBoard, moveIndex, POLICY_MOVES } from './encoding.js';
export { loadZeroNet, zeroFamily } from './family.js';
export { defineZeroNet, type Heads, type Layers, type ZeroArchitecture } from './net/architecture.js';
export { ZeroNet } from './net/net.js';
export { Network, type ModelFile, type Prediction, type Predictor } from './net/network.js';
export type { MoveOpinion, Opinion, OpinionOptions } from './net/opinion.js';
export { TreeSearcher, type TreeAnalysis, type TreeLimit, type TreeLine } from './search/searcher.js';
export type { TreeSettings } from './search/settings.js';
export type { ZeroParameters } from './train/parameters.js';
