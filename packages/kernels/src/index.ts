export { availableBackends, type Backend, type KernelOptions } from './backend.js';
export * from './deprecated.js';
