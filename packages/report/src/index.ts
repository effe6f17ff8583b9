export type { ReportOptions } from './report.js';
