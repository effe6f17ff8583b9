// What the other packages need and users do not. It may change in any release.
export { chooseBackend } from './backend.js';
export { nativeBinpackDecoder, type BinpackDecoder } from './binpack.js';
export { createKernelOn, listGpus, parseDevice, prepareDevice } from './device.js';
export { createProgramEvaluation, POSITION_WORDS, type Evaluation } from './evaluation.js';
export { createFmKernel } from './fm/kernel.js';
export { FM_CURVES, FM_MAX_PATTERNS, FM_SAMPLE_WORDS, fmStride, type FmKernel, type FmLayout } from './fm/layout.js';
export { createReversiTree, type PatternTables } from './fm/tree.js';
export { nativeGamesDecoder } from './games.js';
export { gatherSamples, onLargePages } from './gather.js';
export type { GpuListing } from './gpu/cards.js';
export { GpuKernel } from './gpu/kernel.js';
export { NNUE_SAMPLE_WORDS, type NnueKernel, type NnueLoss, type NnueStep, type NnueUpdate } from './nnue/interface.js';
export { createProgramKernel } from './nnue/kernel.js';
export type { NnueProgram } from './nnue/program.js';
export { sparsityUnit } from './nnue/sparsity.js';
export type { Operation, RelationTable, Step, Vector } from './operations.js';
export { takePhaseTimes } from './phase-times.js';
export { openProcessJob } from './process-job.js';
