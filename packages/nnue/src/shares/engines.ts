export { compareWithEngine, type NetComparison } from '../check/check.js';
export { netValues, pawnOf } from '../check/readings.js';
export { testNet } from '../check/test-net.js';
export { defaultTarget, weightLimitFor } from '../train/default-target.js';
