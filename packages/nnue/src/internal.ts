// What the other packages need and users do not. It may change in any release.
export { descriptionSchema } from './description/schema.js';
export { architectureOf, isDescriptionFile } from './named.js';
export { valueOf } from './arithmetic.js';
export { createNetEvaluator } from './native-evaluation.js';
export { findPermutation, hasSparseLayer, permuted } from './permute/permute.js';
export * from './shares/step.js';
export * from './shares/gpu.js';
export * from './shares/loop.js';
export * from './shares/data.js';
export * from './shares/labels.js';
export * from './shares/verify.js';
export * from './shares/engines.js';
export * from './shares/reversi.js';
