// Devices for tests with no GPU. Each function gives the environment in which `--device` finds its device.
import { execFileSync } from 'node:child_process';
import { dirname, join } from 'node:path';
import type { TestContext } from 'vitest';
import { repository, scratch, systemFile, systemProgram } from './index.js';

let folder: string | undefined;
/** Compiled kernels are kept here for the rest of the test file. */
const cache = (): string => (folder ??= scratch());

/** PoCL runs OpenCL on the CPU. Optimising takes it two or three times as long as all the rest. */
export function pocl(context: TestContext, { optimises = false } = {}): Record<string, string> {
  return {
    OCL_ICD_VENDORS: systemFile(context, '/etc/OpenCL/vendors/pocl.icd'),
    POCL_CACHE_DIR: join(repository, 'node_modules/.cache/pocl'),
    POCL_MAX_PTHREAD_COUNT: '2',
    POCL_WORK_GROUP_METHOD: optimises ? 'loopvec' : 'loops',
    POCL_EXTRA_BUILD_FLAGS: optimises ? '' : '-cl-opt-disable',
  };
}

/** Oclgrind interprets OpenCL, and writes each race and each bad access to `log`. */
export function oclgrind(context: TestContext, log: string): Record<string, string> {
  return {
    IGN_TRAIN_OPENCL_LIBRARY: systemFile(context, '/usr/lib/oclgrind/liboclgrind-rt.so'),
    OCLGRIND_DATA_RACES: '1',
    OCLGRIND_UNIFORM_WRITES: '1',
    OCLGRIND_CHECK_API: '1',
    OCLGRIND_GLOBAL_MEM_SIZE: String(1 << 30),
    OCLGRIND_NUM_THREADS: '1',
    OCLGRIND_LOG: log,
  };
}

/** A toolkit with NVRTC, `nvdisasm` and the headers, such as conda-forge's. */
export const cudaToolkit = (context: TestContext): string => dirname(dirname(systemProgram(context, 'nvdisasm')));

let standIn: string | undefined;

/** `cuda-stand-in/driver.cc` says what it checks, and which variables make it fail. */
export function cudaStandIn(context: TestContext): Record<string, string> {
  const sources = join(repository, 'test-support/cuda-stand-in');
  if (!standIn) {
    const toolkit = cudaToolkit(context);
    const headers = ['include', 'targets/x86_64-linux/include', 'targets/sbsa-linux/include'];
    const library = join(cache(), 'libcuda-stand-in.so');
    const files = ['driver.cc', 'nvrtc.cc'].map((name) => join(sources, name));
    const flags = ['-std=c++17', '-shared', '-fPIC', ...headers.map((path) => `-I${join(toolkit, path)}`)];
    execFileSync(systemProgram(context, 'c++'), [...flags, ...files, '-ldl', '-o', library]);
    standIn = library;
  }
  return {
    IGN_TRAIN_CUDA_LIBRARY: standIn,
    IGN_TRAIN_NVRTC_LIBRARY: standIn,
    STAND_IN_HEADER: join(sources, 'device.h'),
    STAND_IN_CACHE: cache(),
  };
}
