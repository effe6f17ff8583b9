export { availableBackends, type Backend, type KernelOptions } from './backend.js';
