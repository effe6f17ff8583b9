import { listDevices, type Devices } from '../train/devices.js';
import { command } from './command.js';
import { columns } from './text.js';

function describeDevices({ devices, missing }: Devices): string {
  const rows = devices.map(({ device, name, memoryBytes, driver, isGpu, fault }) => {
    const remark = fault ? `cannot train: ${fault}` : isGpu || device === 'cpu' ? '' : 'not a GPU';
    return [device, name, `${(memoryBytes / 1e9).toFixed(1)} GB`, driver, remark];
  });
  const table = columns(rows, [false, false, true]);
  return [table, ...missing.map(({ device, cause }) => `no ${device}: ${cause}`)].join('\n');
}

export const devicesCommand = command({
  name: 'devices',
  summary: 'list what --device can name: the CPU, and the cards that CUDA and OpenCL find',
  examples: ['--json'],
  options: {},
  call: listDevices,
  text: describeDevices,
});
