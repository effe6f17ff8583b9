// What the other packages need and users do not. It may change in any release.
export { readDocument } from './document.js';
export { ERROR_CODES } from './error-codes.js';
export { readLimited, readText, sha256, sha256File, withFile } from './files.js';
export { withFolderLock } from './folder-lock.js';
export * from './schema-parts.js';
export { didYouMean } from './suggest.js';
export { defaultThreads } from './threads.js';
export { usePrecompiled, validator, type Problem } from './validate.js';
export {
  keepOld,
  renameFile,
  temporaryPath,
  writeAtomic,
  writeOutput,
  type FileContent,
  type ReplaceOptions,
} from './write.js';
