import { answerOf, loadCuda } from './cuda-calls.js';
import { CudaSession } from './cuda-session.js';
import { DriverError, type Card } from './host.js';
import { writtenText } from './library.js';
import { loadNvrtc } from './nvrtc.js';

const COMPUTE_CAPABILITY_MAJOR = 75;
const COMPUTE_CAPABILITY_MINOR = 76;
const NAME_BYTES = 256;

/** In the driver's order, which has the fastest first. */
export function cudaCards(): Card[] {
  const cuda = loadCuda();
  try {
    cuda.init(0);
  } catch (error) {
    throw new DriverError(`CUDA finds no card (${(error as Error).message})`);
  }
  const count = answerOf(cuda.getDeviceCount);
  if (!count) throw new DriverError('CUDA finds no card');
  const version = answerOf(cuda.getDriverVersion);
  const release = Math.floor(version / 1000);
  const nvrtc = loadNvrtc(release);
  return Array.from({ length: count }, (_, number): Card => {
    const device = answerOf(cuda.getDevice, number);
    const attribute = (field: number): number => answerOf(cuda.getDeviceAttribute, field, device);
    const capability = 10 * attribute(COMPUTE_CAPABILITY_MAJOR) + attribute(COMPUTE_CAPABILITY_MINOR);
    const isTooOld = nvrtc.capabilities.every((known) => known > capability);
    return {
      name: writtenText(NAME_BYTES, (to) => cuda.getDeviceName(to, NAME_BYTES, device)),
      driver: `CUDA ${release}.${(version % 1000) / 10}, NVRTC ${nvrtc.version}`,
      memoryBytes: answerOf(cuda.getTotalMemory, device),
      isGpu: true,
      fault: isTooOld ? `NVRTC ${nvrtc.version} no longer compiles for it; install an older one` : undefined,
      open: () => new CudaSession(cuda, device, (source) => nvrtc.compile(source, capability).image),
    };
  });
}
