export type { Tools } from './case.js';
export type { CheckName, Tested, Untested } from './findings.js';
export { verifyOptions, type VerifyOptions } from './options.js';
export { verifyWith, type VerifyResult } from './verify.js';
