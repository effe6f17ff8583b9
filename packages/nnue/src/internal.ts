// What the other packages need and users do not. It may change in any release.
export { valueOf } from './arithmetic.js';
export { architectureOf, isDescriptionFile } from './named.js';
