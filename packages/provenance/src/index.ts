export { generateKeyFiles, loadSigningKey, type KeyFiles, type KeyOptions } from './key-files.js';
export { loadPublicKey } from './keys.js';
export type { PublicKey, Signing, SigningKey } from './keys.js';
export type {
  ConversionPredicate,
  DataSetPredicate,
  Engine,
  Evidence,
  FileDigest,
  Grades,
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
export { gradesOf, stretchesOf, type Stretch } from './grades.js';
export type { Manifest } from './manifest.js';
export { findManifest, hasManifest, manifestPath, readArtifact, readManifest, type Artifact } from './read.js';
export { writeConversionManifest, writeDataSetManifest, writeNetManifest } from './write.js';
export type { DataSetClaims, NetClaims, TimestampOptions, WrittenManifest } from './write.js';
export { checkNets, type CheckOptions, type CheckReport, type NetReport } from './check.js';
export { signLineage, type SignResult } from './endorsements.js';
export type { SignerSummary, SourceSummary } from './summary.js';
export type { Rule, Violation } from './verdict.js';
export { loadPolicy, type Policy } from './policy.js';
export { formatReport } from './report.js';
export type { TableRow } from './statements.js';
export { verifyShards } from './shards.js';
export { attest, type AttestOptions } from './attest.js';
export { declareHistory } from './history.js';
export { formatMermaid, formatTree, lineageOf, type Lineage, type LineageNode } from './lineage.js';
export { generationTable, updateReadme, type GenerationTable } from './publish.js';
