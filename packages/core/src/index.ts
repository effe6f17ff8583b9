export { DataSet } from './data/data-set.js';
export type { ModelFamily } from './train/family.js';
