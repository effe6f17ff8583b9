// What the other packages need and users do not. It may change in any release.
export { valueOf } from './arithmetic.js';
export { compareWithEngine, type NetComparison } from './check/check.js';
export { netValues, pawnOf } from './check/readings.js';
export { testNet } from './check/test-net.js';
export { descriptionSchema } from './description/schema.js';
export { nnueFamily } from './family.js';
export { architectureOf, isDescriptionFile, parseArchitecture } from './named.js';
export { NnueNet } from './net.js';
export { findPermutation, hasSparseLayer, permuted } from './permute/permute.js';
export { netSimilarity, type Similarity } from './similarity/similarity.js';
export type { Tensors } from './tensor.js';
export { defaultTarget, weightLimitFor } from './train/default-target.js';
export type { NnueParameters } from './train/parameters.js';
