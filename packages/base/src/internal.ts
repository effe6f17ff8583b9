// What the other packages need and users do not. It may change in any release.
export { readDocument, toYaml } from './document.js';
export { ERROR_CODES } from './error-codes.js';
export { readLimited, sha256, sha256File, withFile } from './files.js';
export { withFolderLock } from './folder-lock.js';
export { COUNT_JSON, fromKeys, jsonSchemaOf, readKeys, type Keyed, type KeysOf } from './options/keys.js';
export * from './options/option.js';
export { settle } from './options/settle.js';
export { checkValue, parseDecimal, parseFlag } from './options/values.js';
export { expandPaths, matchPattern } from './patterns.js';
export * from './schema-parts.js';
export { didYouMean } from './suggest.js';
export { defaultThreads } from './threads.js';
export { answerCalls, notify, ServiceThread } from './service-thread.js';
export type { Problem } from './schema-problems.js';
export { usePrecompiled, validator } from './validate.js';
export {
  keepOld,
  renameFile,
  temporaryPath,
  writeAtomic,
  writeOutput,
  type FileContent,
  type ReplaceOptions,
} from './write.js';
export { quote } from './quote.js';
export { readText, textDecoderFor } from './text.js';
export * from './shares/step.js';
export * from './shares/gpu.js';
export * from './shares/loop.js';
export * from './shares/data.js';
export * from './shares/labels.js';
export * from './shares/verify.js';
export * from './shares/engines.js';
export * from './shares/reversi.js';
