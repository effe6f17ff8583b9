export { availableBackends, chooseBackend, type Backend, type KernelOptions } from './backend.js';
export { createEvaluation, POSITION_WORDS, type Evaluation, type EvaluationNet } from './evaluation.js';
export { createNnueKernel } from './nnue/kernel.js';
export { NNUE_SAMPLE_WORDS } from './nnue/shape.js';
export type { NnueKernel, NnueLayerShape, NnueRange, NnueShape, NnueStep } from './nnue/shape.js';
