// What the other packages need and users do not. It may change in any release.
export { valueOf } from './arithmetic.js';
export { descriptionSchema } from './description/schema.js';
export { architectureOf, isDescriptionFile } from './named.js';
