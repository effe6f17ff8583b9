// Released names that have moved, or that are plumbing. They keep working from here.
export { /** @deprecated */ TREE_ENGINE_NAME, /** @deprecated */ DEFAULT_HASH_MB } from './internal.js';
