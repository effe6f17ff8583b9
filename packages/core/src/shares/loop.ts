export { CHECKPOINT_MINUTES } from '../train/checkpointing.js';
export { prepareFamily } from '../train/family.js';
export { fitPlan } from '../train/loader/fit.js';
export { conversionPlan, stageSchemasOf, type EarlierPlan } from '../train/plan.js';
