// What the other packages need and users do not. It may change in any release.
export { orientation } from './encoding.js';
export { loadOnnxRuntime } from './net/network.js';
export { MAX_VISITS } from './search/searcher.js';
export { TREE_DEFAULTS, treeSchemas, treeSettings } from './search/settings.js';
