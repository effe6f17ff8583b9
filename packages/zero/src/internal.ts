// What the other packages need and users do not. It may change in any release.
export { orientation } from './encoding.js';
export type { ModelFile, Network } from './net/network.js';
export { loadOnnxRuntime, openNetwork } from './node-runtime.js';
export { MAX_VISITS } from './search/searcher.js';
export { treeSchemas, treeSettings } from './search/options.js';
export { TREE_DEFAULTS } from './search/settings.js';
