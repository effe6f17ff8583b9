export { parseArchitecture, type Architecture, type LayerShape } from './architecture.js';
export { loadNnueNet, nnueFamily } from './family.js';
export { defineFeatureSet, type FeatureSet, type FeatureSetDefinition } from './features.js';
export type { Accumulator } from './inference.js';
export { NnueNet } from './net.js';
export type { NnueParameters } from './train/parameters.js';
export type { Weights } from './weights.js';
export { netSimilarity, type Similarity } from './similarity.js';
