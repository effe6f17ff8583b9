// The part of this package that needs nothing of Node, for its siblings' /web entry points. It may change in any release.
export { quote } from './quote.js';
export * from './schema-parts.js';
export { loadValidator } from './schema-problems.js';
export { didYouMean } from './suggest.js';
