// What the other packages need and users do not. It may change in any release.
export { TREE_ENGINE_NAME } from './identity.js';
export { DEFAULT_HASH_MB } from './search/transposition-table.js';
export { isTreeSearch } from './open.js';
export { simulationsOf } from './tree-service.js';
