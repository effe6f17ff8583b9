export type { PlanOf, StateExporter, StateView } from '../train/family.js';
export { readForExport } from '../train/net-file.js';
