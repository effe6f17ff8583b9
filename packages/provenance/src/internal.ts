// What the other packages need and users do not. It may change in any release.
export { trainingStatement, writeMatchManifest } from './write.js';
export { binaryContains } from './check.js';
export { formatTable } from './labels.js';
export { keyIds } from './policy.js';
export { isRandomNet } from './statements.js';
export { tableRow } from './table.js';
export { ranAsStated, readWorkerStatement, signGames, signWorkerStatement, verifyGames } from './workers.js';
export type { PlayedGames, WorkerManifest } from './workers.js';
export { attestOptions, checkOptions, signingOption, signingOptions } from './options.js';
export { readManifestFile } from './read.js';
