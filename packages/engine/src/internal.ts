// What the other packages need and users do not. It may change in any release.
export { TREE_ENGINE_NAME } from './identity.js';
export { isTreeSearch } from './open.js';
export { simulationsOf } from './tree-service.js';
export * from './shares/step.js';
export * from './shares/gpu.js';
export * from './shares/loop.js';
export * from './shares/data.js';
export * from './shares/labels.js';
export * from './shares/verify.js';
export * from './shares/engines.js';
export * from './shares/reversi.js';
