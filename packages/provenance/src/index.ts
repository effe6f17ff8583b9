export { IgnError, toIgnError, type ErrorKind } from './errors.js';
export { readLimited, readText, sha256, sha256File, withFile, writeAtomic, type FileContent } from './files.js';
export { readDocument } from './document.js';
export { didYouMean } from './suggest.js';
export { validator } from './validate.js';
export { generateKeyFiles, loadPublicKey, loadSigningKey } from './keys.js';
export type { KeyFiles, PublicKey, Signing, SigningKey } from './keys.js';
export type {
  ConversionPredicate,
  DataSetPredicate,
  Engine,
  Evidence,
  FileDigest,
  Hardware,
  Link,
  NetPredicate,
  Settings,
  Source,
  Statement,
  Teacher,
  Toolkit,
  WorkerPredicate,
} from './statements.js';
export type { Manifest } from './manifest.js';
export { findManifest, hasManifest, manifestPath, readArtifact, readManifest, type Artifact } from './read.js';
export {
  trainingStatement,
  writeConversionManifest,
  writeDataSetManifest,
  writeMatchManifest,
  writeNetManifest,
} from './write.js';
export type { DataSetClaims, NetClaims, WrittenManifest } from './write.js';
export { binaryContains, checkNets, type CheckOptions, type CheckReport, type NetReport } from './check.js';
export { signLineage, type SignResult } from './endorsements.js';
export { formatCount } from './format-count.js';
export type { Rule, SourceSummary, Violation } from './judge.js';
export { formatTable } from './labels.js';
export { keyIds, loadPolicy, type Policy } from './policy.js';
export { formatReport } from './report.js';
export { isRandomNet, type TableRow } from './statements.js';
export { tableRow } from './table.js';
export { verifyShards } from './shards.js';
export { attest, type AttestOptions } from './attest.js';
export { declareHistory } from './history.js';
export { formatMermaid, formatTree, lineageOf, type Lineage, type LineageNode } from './lineage.js';
export { generationTable, updateReadme, type GenerationTable } from './publish.js';
export { ranAsStated, readWorkerStatement, signGames, signWorkerStatement, verifyGames } from './workers.js';
export type { PlayedGames, WorkerManifest } from './workers.js';
