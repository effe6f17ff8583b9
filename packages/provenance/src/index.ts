export { generateKeyFiles, loadSigningKey, type KeyFiles, type KeyOptions } from './sign/key-files.js';
export { loadPublicKey } from './sign/keys.js';
export type { PublicKey, Signing, SigningKey } from './sign/keys.js';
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
} from './sign/statements.js';
export { gradesOf, stretchesOf, type Stretch } from './check/grades.js';
export type { Manifest } from './sign/manifest.js';
export { findManifest, hasManifest, manifestPath, readArtifact, readManifest, type Artifact } from './sign/read.js';
export { writeConversionManifest, writeDataSetManifest, writeNetManifest } from './sign/write.js';
export type { DataSetClaims, NetClaims, TimestampOptions, WrittenManifest } from './sign/write.js';
export { checkNets, type CheckOptions, type CheckReport, type NetReport } from './check/check.js';
export { signLineage, type SignResult } from './sign/endorsements.js';
export type { SignerSummary, SourceSummary } from './check/summary.js';
export type { Rule, Violation } from './check/verdict.js';
export { loadPolicy, type Policy } from './check/policy.js';
export { formatReport } from './check/report.js';
export type { TableRow } from './sign/statements.js';
export { verifyShards } from './check/shards.js';
export { attest, type AttestOptions } from './sign/attest.js';
export { declareHistory } from './sign/history.js';
export { formatMermaid, formatTree, lineageOf, type Lineage, type LineageNode } from './publish/lineage.js';
export { generationTable, updateReadme, type GenerationTable } from './publish/publish.js';
