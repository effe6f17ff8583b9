export { parseCount } from './counts.js';
export { IgnError } from './errors.js';
