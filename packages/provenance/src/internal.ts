// What the other packages need and users do not. It may change in any release.
export { trainingStatement, writeMatchManifest } from './write.js';
export { binaryContains, checkPaths } from './check.js';
export { dataSetsOf, netsOf } from './walk.js';
export { requireWholeName } from './engine-names.js';
export { formatTable, oneLine, statementLabel } from './labels.js';
export { annotation } from './report.js';
export { keyIds } from './policy.js';
export { isRandomNet } from './statements.js';
export { tableRow } from './table.js';
export { ranAsStated, readWorkerStatement, signGames, signWorkerStatement, verifyGames } from './workers.js';
export type { PlayedGames, WorkerManifest } from './workers.js';
export { readManifestFile } from './read.js';
export {
  attestOptions,
  checkOptions,
  keygenOptions,
  signingOption,
  signingOptions,
  timestampOption,
} from './options.js';
export { MANIFEST_SUFFIX } from './read.js';
export * from './shares/step.js';
export * from './shares/gpu.js';
export * from './shares/loop.js';
export * from './shares/data.js';
export * from './shares/labels.js';
export * from './shares/verify.js';
export * from './shares/engines.js';
export * from './shares/reversi.js';
