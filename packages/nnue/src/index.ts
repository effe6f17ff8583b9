export type { Architecture } from './architecture.js';
export type { NetDescription } from './description/types.js';
export { loadNnueNet } from './family.js';
export type { FeatureSet, FeatureSetDefinition } from './features.js';
export { loadArchitecture } from './load-architecture.js';
export { createNetEvaluator } from './native-evaluation.js';
export { defineFeatureSet } from './presets/feature-sets.js';
