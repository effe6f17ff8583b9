// What the other packages need and users do not. It may change in any release.
export { trainingStatement, writeMatchManifest } from './sign/write.js';
export { binaryContains } from './check/check.js';
export { dataSetsOf, netsOf } from './check/walk.js';
export { requireWholeName } from './check/engine-names.js';
export { formatTable, oneLine, statementLabel } from './labels.js';
export { annotation } from './check/report.js';
export { keyIds } from './check/policy.js';
export { isRandomNet } from './sign/statements.js';
export { tableRow } from './publish/table.js';
export { ranAsStated, readWorkerStatement, signGames, signWorkerStatement, verifyGames } from './sign/workers.js';
export type { PlayedGames, WorkerManifest } from './sign/workers.js';
export { readManifestFile } from './sign/read.js';
export {
  attestOptions,
  checkOptions,
  keygenOptions,
  signingOption,
  signingOptions,
  timestampOption,
} from './options.js';
export { MANIFEST_SUFFIX } from './sign/read.js';
export * from './shares/step.js';
export * from './shares/gpu.js';
export * from './shares/loop.js';
export * from './shares/data.js';
export * from './shares/labels.js';
export * from './shares/verify.js';
export * from './shares/engines.js';
export * from './shares/reversi.js';
