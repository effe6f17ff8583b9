export { bytesOfMemoryLimit } from '../sql/memory-size.js';
export { sourceLabels } from '../sql/table.js';
export { parametersOfStage } from '../train/plan.js';
