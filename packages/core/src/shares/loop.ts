export { CHECKPOINT_MINUTES } from '../train/checkpointing.js';
export { prepareFamily } from '../train/family.js';
export { conversionPlan, stageSchemasOf, type EarlierPlan } from '../train/plan.js';
