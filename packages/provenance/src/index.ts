export { IgnError, toIgnError, type ErrorKind } from './errors.js';
export { readLimited, readText, sha256, sha256File, withFile, writeAtomic, type FileContent } from './files.js';
