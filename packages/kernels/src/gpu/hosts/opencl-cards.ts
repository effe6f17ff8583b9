import { BLOCK_THREADS, DriverError, type Card } from './host.js';
import { written, writtenText, type Call } from './library.js';
import { loadOpenCl, type OpenCl } from './opencl-calls.js';
import { OpenClSession } from './opencl-session.js';

const CL_PLATFORM_NAME = 0x902;
const CL_DEVICE_TYPE_ALL = 0xffffffff;
const CL_DEVICE_TYPE_CPU = 2;
const CL_FP_DENORM = 1;
const CL_DEVICE = {
  type: 0x1000,
  vendorId: 0x1001,
  maxWorkGroupSize: 0x1004,
  maxMemAllocSize: 0x1010,
  singleFpConfig: 0x101b,
  globalMemSize: 0x101f,
  name: 0x102b,
  driverVersion: 0x102d,
  extensions: 0x1030,
  hostUnifiedMemory: 0x1035,
  boardNameAmd: 0x4038,
};
const NVIDIA = 0x10de;

/** A loader with no driver, and a driver with no card, answer with an error. */
function unlessRefused<Answer>(ask: () => Answer): Answer | undefined {
  try {
    return ask();
  } catch (error) {
    if (!(error instanceof DriverError)) throw error;
    return undefined;
  }
}

function listOf(call: Call, ...first: unknown[]): bigint[] {
  const count = Number(unlessRefused(() => written((to) => call(...first, 0, null, to))) ?? 0);
  const handles = new BigUint64Array(count);
  if (count) call(...first, count, handles, null);
  return [...handles];
}

function textOf(call: Call, handle: bigint, field: number): string {
  const size = written((to) => call(handle, field, 0, null, to));
  return writtenText(size, (to) => call(handle, field, size, to, null));
}

function describe(cl: OpenCl, platform: bigint, device: bigint): Card & { isIntegrated: boolean } {
  const text = (field: number): string => textOf(cl.getDeviceInfo, device, field);
  const number = (field: number, bytes = 8): number =>
    Number(written((to) => cl.getDeviceInfo(device, field, bytes, to, null)));
  const extensions = text(CL_DEVICE.extensions).split(' ');
  function findFault(): string | undefined {
    if (!extensions.includes('cl_khr_fp64')) return 'it has no doubles, which the loss needs';
    if (!(number(CL_DEVICE.singleFpConfig) & CL_FP_DENORM)) return 'it rounds denormal floats to zero';
    if (number(CL_DEVICE.maxWorkGroupSize) < BLOCK_THREADS) return `it cannot run ${BLOCK_THREADS} threads together`;
    return undefined;
  }
  // AMD's plain name is that of the chip, such as gfx1100.
  const hasBoardName = extensions.includes('cl_amd_device_attribute_query');
  const memoryBytes = number(CL_DEVICE.globalMemSize);
  const isNvidia = number(CL_DEVICE.vendorId, 4) === NVIDIA;
  const largestBufferBytes = number(CL_DEVICE.maxMemAllocSize);
  return {
    name: (hasBoardName && unlessRefused(() => text(CL_DEVICE.boardNameAmd))) || text(CL_DEVICE.name),
    driver: `${textOf(cl.getPlatformInfo, platform, CL_PLATFORM_NAME)} ${text(CL_DEVICE.driverVersion)}`,
    memoryBytes,
    isGpu: !(number(CL_DEVICE.type) & CL_DEVICE_TYPE_CPU),
    isIntegrated: Boolean(unlessRefused(() => number(CL_DEVICE.hostUnifiedMemory, 4))),
    fault: findFault(),
    open: () => new OpenClSession(cl, { platform, device, isNvidia, memoryBytes, largestBufferBytes }),
  };
}

/** Cards with memory of their own come first, then integrated ones, and then the CPU. */
export function openClCards(): Card[] {
  const cl = loadOpenCl();
  const cards = listOf(cl.getPlatformIds).flatMap((platform) =>
    listOf(cl.getDeviceIds, platform, CL_DEVICE_TYPE_ALL).map((device) => describe(cl, platform, device)),
  );
  if (!cards.length) {
    const where = process.platform === 'linux' ? ', which /etc/OpenCL/vendors must name' : '';
    throw new DriverError(`OpenCL finds no card; install the card's driver${where}`);
  }
  return cards.sort((a, b) => Number(b.isGpu) - Number(a.isGpu) || Number(a.isIntegrated) - Number(b.isIntegrated));
}
