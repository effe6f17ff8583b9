// What the other packages need and users do not. It may change in any release.
export { descriptionSchema } from './description/schema.js';
export { architectureOf, isDescriptionFile } from './named.js';
export { nativeEvaluation } from './native-evaluation.js';
