export { availableBackends, type Backend } from './backend.js';
