// The functions of OpenCL 1.2 that we call.
import { DriverError } from './host.js';
import { checkedCalls, declare, loadLibrary, nameIn, type Call } from './library.js';

const PATHS: Partial<Record<NodeJS.Platform, string[]>> = {
  win32: ['OpenCL.dll'],
  darwin: ['/System/Library/Frameworks/OpenCL.framework/OpenCL'],
};
const LINUX_PATHS = ['libOpenCL.so.1', 'libOpenCL.so', '/opt/rocm/lib/libOpenCL.so.1'];

const STATUS_NAMES: Record<number, string> = {
  [-2]: 'CL_DEVICE_NOT_AVAILABLE',
  [-3]: 'CL_COMPILER_NOT_AVAILABLE',
  [-4]: 'CL_MEM_OBJECT_ALLOCATION_FAILURE',
  [-5]: 'CL_OUT_OF_RESOURCES',
  [-6]: 'CL_OUT_OF_HOST_MEMORY',
  [-11]: 'CL_BUILD_PROGRAM_FAILURE',
  [-36]: 'CL_INVALID_COMMAND_QUEUE',
  [-54]: 'CL_INVALID_WORK_GROUP_SIZE',
  [-61]: 'CL_INVALID_BUFFER_SIZE',
};
/** Drivers differ in which of these they give for a card that is full. */
const OUT_OF_MEMORY = [-4, -5, -6, -61];

export function openClError(name: string, status: number): DriverError {
  return new DriverError(`${name} gave ${STATUS_NAMES[status] ?? `error ${status}`}`, OUT_OF_MEMORY.includes(status));
}

const CHECKED = {
  getPlatformIds: 'clGetPlatformIDs(uint32, void*, void*)',
  getPlatformInfo: 'clGetPlatformInfo(uint64, uint32, size_t, void*, void*)',
  getDeviceIds: 'clGetDeviceIDs(uint64, uint64, uint32, void*, void*)',
  getDeviceInfo: 'clGetDeviceInfo(uint64, uint32, size_t, void*, void*)',
  buildProgram: 'clBuildProgram(uint64, uint32, void*, const char*, void*, void*)',
  getBuildInfo: 'clGetProgramBuildInfo(uint64, uint64, uint32, size_t, void*, void*)',
  setKernelArg: 'clSetKernelArg(uint64, uint32, size_t, void*)',
  enqueueKernel: 'clEnqueueNDRangeKernel(uint64, uint64, uint32, void*, void*, void*, uint32, void*, void*)',
  enqueueFill: 'clEnqueueFillBuffer(uint64, uint64, void*, size_t, size_t, size_t, uint32, void*, void*)',
  enqueueWrite: 'clEnqueueWriteBuffer(uint64, uint64, uint32, size_t, size_t, void*, uint32, void*, void*)',
  enqueueRead: 'clEnqueueReadBuffer(uint64, uint64, uint32, size_t, size_t, void*, uint32, void*, void*)',
  enqueueUnmap: 'clEnqueueUnmapMemObject(uint64, uint64, uint64, uint32, void*, void*)',
  getEventInfo: 'clGetEventInfo(uint64, uint32, size_t, void*, void*)',
  getProfilingInfo: 'clGetEventProfilingInfo(uint64, uint32, size_t, void*, void*)',
  flush: 'clFlush(uint64)',
  finish: 'clFinish(uint64)',
  releaseEvent: 'clReleaseEvent(uint64)',
  releaseKernel: 'clReleaseKernel(uint64)',
  releaseProgram: 'clReleaseProgram(uint64)',
  releaseBuffer: 'clReleaseMemObject(uint64)',
  releaseQueue: 'clReleaseCommandQueue(uint64)',
  releaseContext: 'clReleaseContext(uint64)',
};

/** These give a handle, and their status through a last parameter that the caller leaves out. */
const MAKERS = {
  createContext: 'clCreateContext(void*, uint32, void*, void*, void*, void*)',
  createQueue: 'clCreateCommandQueue(uint64, uint64, uint64, void*)',
  createProgram: 'clCreateProgramWithSource(uint64, uint32, const char**, void*, void*)',
  createKernel: 'clCreateKernel(uint64, const char*, void*)',
  createBuffer: 'clCreateBuffer(uint64, uint64, size_t, void*, void*)',
  enqueueMap: 'clEnqueueMapBuffer(uint64, uint64, uint32, uint64, size_t, size_t, uint32, void*, void*, void*)',
};

export type OpenCl = Record<keyof typeof CHECKED, Call> & Record<keyof typeof MAKERS, Call<bigint>>;

export function loadOpenCl(): OpenCl {
  const library = loadLibrary(
    'IGN_TRAIN_OPENCL_LIBRARY',
    PATHS[process.platform] ?? LINUX_PATHS,
    "there is no OpenCL library; install the card's driver, and on Linux the package ocl-icd-libopencl1",
  );
  const checked = checkedCalls(library, openClError);
  function maker(prototype: string): Call<bigint> {
    const call = declare(library, `uint64 ${prototype}`);
    return (...values) => {
      const status = new Int32Array(1);
      const handle = call(...values, status);
      if (status[0] !== 0) throw openClError(nameIn(prototype), status[0]);
      return BigInt(handle);
    };
  }
  return Object.fromEntries([
    ...Object.entries(CHECKED).map(([name, prototype]) => [name, checked(prototype)]),
    ...Object.entries(MAKERS).map(([name, prototype]) => [name, maker(prototype)]),
  ]);
}
