// The functions of CUDA's driver that we call. Where cuda.h renames one to `_v2`, the plain symbol is an older one with
// 32-bit sizes.
import { DriverError } from './host.js';
import { checkedCalls, declare, loadLibrary, written, type Call } from './library.js';

const CUDA_ERROR_OUT_OF_MEMORY = 2;
const CUDA_ERROR_NOT_READY = 600;

const CHECKED = {
  init: 'cuInit(uint32)',
  getDriverVersion: 'cuDriverGetVersion(void*)',
  getDeviceCount: 'cuDeviceGetCount(void*)',
  getDevice: 'cuDeviceGet(void*, int)',
  getDeviceName: 'cuDeviceGetName(void*, int, int)',
  getDeviceAttribute: 'cuDeviceGetAttribute(void*, int, int)',
  getTotalMemory: 'cuDeviceTotalMem_v2(void*, int)',
  retainContext: 'cuDevicePrimaryCtxRetain(void*, int)',
  releaseContext: 'cuDevicePrimaryCtxRelease_v2(int)',
  setContext: 'cuCtxSetCurrent(uint64)',
  getMemoryInfo: 'cuMemGetInfo_v2(void*, void*)',
  allocate: 'cuMemAlloc_v2(void*, size_t)',
  free: 'cuMemFree_v2(uint64)',
  allocateHost: 'cuMemAllocHost_v2(void*, size_t)',
  freeHost: 'cuMemFreeHost(uint64)',
  fill: 'cuMemsetD32_v2(uint64, uint32, size_t)',
  copyToCard: 'cuMemcpyHtoD_v2(uint64, void*, size_t)',
  copyToHost: 'cuMemcpyDtoH_v2(void*, uint64, size_t)',
  queueToCard: 'cuMemcpyHtoDAsync_v2(uint64, void*, size_t, uint64)',
  queueToHost: 'cuMemcpyDtoHAsync_v2(void*, uint64, size_t, uint64)',
  loadModule: 'cuModuleLoadData(void*, void*)',
  unloadModule: 'cuModuleUnload(uint64)',
  getFunction: 'cuModuleGetFunction(void*, uint64, const char*)',
  launch: 'cuLaunchKernel(uint64, uint32, uint32, uint32, uint32, uint32, uint32, uint32, uint64, void*, void*)',
  synchronise: 'cuStreamSynchronize(uint64)',
  createEvent: 'cuEventCreate(void*, uint32)',
  recordEvent: 'cuEventRecord(uint64, uint64)',
  getElapsedTime: 'cuEventElapsedTime(void*, uint64, uint64)',
  destroyEvent: 'cuEventDestroy_v2(uint64)',
};

export type Cuda = Record<keyof typeof CHECKED, Call> & { hasHappened(event: bigint): boolean };

export function loadCuda(): Cuda {
  const library = loadLibrary(
    'IGN_TRAIN_CUDA_LIBRARY',
    process.platform === 'win32' ? ['nvcuda.dll'] : ['libcuda.so.1', '/usr/lib/wsl/lib/libcuda.so.1'],
    "there is no CUDA driver; install NVIDIA's",
  );
  const getErrorName = declare(library, 'int cuGetErrorName(int, _Out_ const char**)');
  function fail(name: string, status: number): DriverError {
    const text = [null];
    getErrorName(status, text);
    return new DriverError(`${name} gave ${text[0] ?? `error ${status}`}`, status === CUDA_ERROR_OUT_OF_MEMORY);
  }
  const checked = checkedCalls(library, fail);
  const queryEvent = declare(library, 'int cuEventQuery(uint64)');
  function hasHappened(event: bigint): boolean {
    const status = Number(queryEvent(event));
    if (status !== 0 && status !== CUDA_ERROR_NOT_READY) throw fail('cuEventQuery', status);
    return status === 0;
  }
  const calls = Object.entries(CHECKED).map(([name, prototype]) => [name, checked(prototype)]);
  return { ...Object.fromEntries(calls), hasHappened };
}

/** The `int` that a call writes through its first parameter. */
export const answerOf = (call: Call, ...values: unknown[]): number => Number(written((to) => call(to, ...values)));
