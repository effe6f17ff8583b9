export type { PlanOf } from '../train/family.js';
