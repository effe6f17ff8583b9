export { checkNets, type CheckOptions, type CheckReport } from './check/check.js';
export { gradesOf, stretchesOf, type Stretch } from './check/grades.js';
export { loadPolicy, type Policy } from './check/policy.js';
export { formatReport } from './check/report.js';
export { lineageOf, type Lineage } from './publish/lineage.js';
export { generationTable, updateReadme, type GenerationTable } from './publish/publish.js';
export { attest, type AttestOptions } from './sign/attest.js';
export { signLineage, type SignResult } from './sign/endorsements.js';
export { declareHistory } from './sign/history.js';
export { generateKeyFiles, loadSigningKey, type KeyFiles, type KeyOptions } from './sign/key-files.js';
export { loadPublicKey, type PublicKey, type Signing, type SigningKey } from './sign/keys.js';
export type { Manifest } from './sign/manifest.js';
export { findManifest, readArtifact, readManifest, type Artifact } from './sign/read.js';
export type { Grades, Settings, Source } from './sign/statements.js';
export { verifyGames } from './sign/workers.js';
export {
  writeConversionManifest,
  writeDataSetManifest,
  writeNetManifest,
  type DataSetClaims,
  type NetClaims,
  type TimestampOptions,
  type WrittenManifest,
} from './sign/write.js';
