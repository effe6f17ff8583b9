import { cpus, totalmem } from 'node:os';
import { chooseBackend, listGpus, type GpuListing } from '@ign-train/kernels/internal';

export interface Devices {
  /** Each `device` is a value for `--device`. One with a `fault` cannot train. */
  devices: GpuListing['cards'];
  /** The APIs that have no card here, and why. */
  missing: GpuListing['missing'];
}

/** The CPU, and then every card that CUDA or OpenCL finds. */
export async function listDevices(): Promise<Devices> {
  const { cards, missing } = await listGpus();
  const name = cpus()[0]?.model.trim() ?? process.arch;
  const cpu = { device: 'cpu', name, driver: chooseBackend(), memoryBytes: totalmem(), isGpu: false };
  return { devices: [cpu, ...cards], missing };
}
