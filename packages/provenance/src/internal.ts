// What the other packages need and users do not. It may change in any release.
export { isOnlyDeclared } from './check/check-data.js';
export { binaryContains, checkLineage, reportOn } from './check/check.js';
export { FalseClaim, Unproved, type Cause } from './check/claims.js';
export { requireWholeName } from './check/engine-names.js';
export { keyIds, policyOf, recognise } from './check/policy.js';
export { annotation } from './check/report.js';
export { gamesKey } from './check/same-games.js';
export { parseIndex, readIndexBytes, verifyShards } from './check/shards.js';
export { objectionsTo } from './check/source-rules.js';
export type { Violation } from './check/verdict.js';
export { dataSetsOf, netsOf, walk } from './check/walk.js';
export { fileLabel, formatTable, oneLine, statementLabel } from './labels.js';
export {
  attestOptions,
  checkOptions,
  keygenOptions,
  signingOption,
  signingOptions,
  timestampOption,
} from './options.js';
export { formatMermaid, formatTree } from './publish/lineage.js';
export { setsBehind, tableRow } from './publish/table.js';
export { keepFromGit } from './sign/git-ignore.js';
export { environmentWithoutKeys } from './sign/keys.js';
export { readPlaces, withoutPaths, writePlaces } from './sign/private-paths.js';
export { hasManifest, MANIFEST_SUFFIX, manifestPath, readManifestFile } from './sign/read.js';
export {
  edgesOf,
  isRandomNet,
  predicateType,
  type DataSetPredicate,
  type Engine,
  type Evidence,
  type FileDigest,
  type Hardware,
  type Link,
  type NetPredicate,
  type Statement,
  type TableRow,
  type Teacher,
} from './sign/statements.js';
export {
  ranAsStated,
  readWorkerStatement,
  signGames,
  signWorkerStatement,
  type PlayedGames,
  type WorkerManifest,
} from './sign/workers.js';
export { trainingStatement, writeLineageOf, writeMatchManifest } from './sign/write.js';
