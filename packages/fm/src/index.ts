export { EvalFile, isEvalFile } from './file/eval-file.js';
export { fmFamily } from './train/family.js';
export type { FmReport } from './train/report.js';
export type { FmParameters } from './train/parameters.js';
export { fmSimilarity, type FmSimilarity } from './similarity.js';
