export { createKernelOn, listGpus, parseDevice, prepareDevice } from '../device.js';
export type { GpuListing } from '../gpu/cards.js';
export type { GpuKernel } from '../gpu/kernel.js';
