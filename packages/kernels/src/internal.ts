// What the other packages need and users do not. It may change in any release.
export { chooseBackend } from './backend.js';
export { nativeBinpackDecoder, type BinpackDecoder } from './binpack.js';
export { gatherSamples, onLargePages } from './gather.js';
export { takePhaseTimes, type PhaseTime, type PhaseTiming } from './phase-times.js';
export { openProcessJob } from './process-job.js';
export { createProgramEvaluation, POSITION_WORDS, type Evaluation } from './evaluation.js';
export { createEvaluation, type EvaluationNet } from './nnue/fixed-kinds.js';
export { createProgramKernel } from './nnue/kernel.js';
export type { NnueProgram } from './nnue/program.js';
export { NNUE_SAMPLE_WORDS } from './nnue/shape.js';
export type { NnueKernel, NnueLayerShape, NnueRange, NnueShape, NnueStep } from './nnue/shape.js';
export { createFmKernel, createFmPairs } from './fm/kernel.js';
export { FM_CURVES, FM_MAX_PATTERNS, FM_SAMPLE_WORDS, fmStride } from './fm/layout.js';
export type { FmKernel, FmLayout, FmPairs, FmStep } from './fm/layout.js';
export { relationIndex, type Operation, type RelationTable, type Step, type Vector } from './operations.js';
