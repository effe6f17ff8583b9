export { askEngine, type AskedEngine } from '../uci/check.js';
export { printsOwnUnits } from '../uci/normalisation.js';
export type { NetKnowledge } from '../uci/open.js';
export { PHASE_STARTS, unitAtMaterial } from '../uci/phases.js';
export type { Column } from '../uci/trial/columns.js';
export { bestAgreement, type Agreement, type Comparison, type NetValues, type Readings } from '../uci/trial/compare.js';
export { checkedPositions } from '../uci/trial/positions.js';
