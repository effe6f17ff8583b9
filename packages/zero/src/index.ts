export { POLICY_MOVES } from './encoding.js';
export { loadZeroNet } from './family.js';
export { inputsOf, policyIndex } from './model-ports.js';
export { defineZeroNet, type ZeroArchitecture } from './net/architecture.js';
export { ZeroNet } from './net/net.js';
