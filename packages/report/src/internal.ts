// What the other packages need and users do not. It may change in any release.
export { verdictPath, writeVerdict } from './gather.js';
export { Reporter, reportOptions, reportPath, type Readers } from './report.js';
