// What the other packages need and users do not. It may change in any release.
export { formatCount } from './counts.js';
export { readDocument, toYaml } from './document.js';
export { ERROR_CODES, type ErrorCode } from './error-codes.js';
export { toIgnError, type ErrorKind } from './errors.js';
export { readLimited, sha256, sha256File, withFile } from './files.js';
export { withFolderLock } from './folder-lock.js';
export { makeScratchFolder } from './leftovers.js';
export { COUNT_JSON, fromKeys, jsonSchemaOf, readKeys, type Keyed, type KeysOf } from './options/keys.js';
export {
  ARGUMENT,
  forceOption,
  helpOf,
  leavesOf,
  nest,
  option,
  REQUIRED,
  threadsOption,
  valueAt,
  type Filled,
  type Leaf,
  type Option,
  type Options,
  type OptionsOf,
  type SchemaOf,
  type Shape,
  type Traits,
} from './options/option.js';
export { settle } from './options/settle.js';
export { checkValue, parseDecimal, parseFlag } from './options/values.js';
export { matchPattern } from './patterns.js';
export { quote } from './quote.js';
export {
  count,
  digest,
  flag,
  listOf,
  oneOf,
  openObject,
  published,
  record,
  text,
  type Schema,
} from './schema-parts.js';
export type { Problem } from './schema-problems.js';
export { answerCalls, notify, ServiceThread } from './service-thread.js';
export { didYouMean } from './suggest.js';
export type { Progress, TaskOptions } from './task.js';
export { readText, textDecoderFor } from './text.js';
export { defaultThreads } from './threads.js';
export { usePrecompiled, validator } from './validate.js';
export { keepOld, renameFile, temporaryPath, writeAtomic, writeOutput } from './write.js';
