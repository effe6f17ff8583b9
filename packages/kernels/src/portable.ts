// The part of this package that needs nothing of Node, for its siblings' /web entry points. It may change in any release.
export { relationIndex, type RelationTable } from './operations.js';
