export { doubtAboutEmbedding, runBuild } from '../build-engine.js';
export type { FoundUnit } from '../engine.js';
