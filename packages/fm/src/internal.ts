// What the other packages need and users do not. It may change in any release.
export { isEvalFile } from './file/eval-file.js';
export { fmSimilarity, type FmSimilarity } from './similarity.js';
export { fmFamily } from './train/family.js';
export type { FmParameters } from './train/parameters.js';
export type { FmReport } from './train/report.js';
