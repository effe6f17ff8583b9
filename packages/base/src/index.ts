export { formatCount, parseCount } from './counts.js';
export type { ErrorCode } from './error-codes.js';
export { IgnError, toIgnError, type ErrorKind } from './errors.js';
export type { Progress, TaskOptions } from './task.js';
