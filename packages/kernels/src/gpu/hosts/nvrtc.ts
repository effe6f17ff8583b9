// NVIDIA's run-time compiler. It comes with the CUDA toolkit, not with the driver.
import { existsSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { answerOf } from './cuda-calls.js';
import { DriverError } from './host.js';
import { checkedCalls, declare, firstError, loadForGood, loadLibrary, written, writtenText } from './library.js';

const VARIABLE = 'IGN_TRAIN_NVRTC_LIBRARY';
const OLDEST_RELEASE = 11;
/** Without the first, the compiler fuses products into sums. The others are its defaults, on which the bytes also rest. */
const EXACT_FLOATS = ['--fmad=false', '--ftz=false', '--prec-div=true', '--prec-sqrt=true'];

export interface Nvrtc {
  version: string;
  /** The compute capabilities that it knows, such as 90 for 9.0. */
  capabilities: number[];
  compile(source: string, capability: number, options?: string[]): { image: Buffer; ptx: string; log: string };
}

function fileName(release: number): string {
  if (process.platform === 'win32') return `nvrtc64_${release === 11 ? 112 : 10 * release}_0.dll`;
  return `libnvrtc.so.${release === 11 ? '11.2' : release}`;
}

/** A driver cannot load what a later release of CUDA compiled. */
function pathsUpTo(driverRelease: number): string[] {
  const { CUDA_PATH, CUDA_HOME, CONDA_PREFIX } = process.env;
  const roots = [CUDA_PATH, CUDA_HOME, CONDA_PREFIX, '/usr/local/cuda', '/opt/cuda'].filter((root) => root);
  const folders = roots.flatMap((root) => ['lib64', 'lib', 'bin', 'bin/x64'].map((folder) => join(root!, folder)));
  const names = Array.from({ length: driverRelease - OLDEST_RELEASE + 1 }, (_, i) => fileName(driverRelease - i));
  return names.flatMap((name) => [...folders.map((folder) => join(folder, name)).filter(existsSync), name]);
}

/** NVRTC asks for a second library by name alone, which the system finds outside its own folders only if it is loaded. */
function loadBuiltinsBeside(path: string | undefined): void {
  if (!path || !existsSync(path)) return;
  const names = readdirSync(dirname(path)).filter((name) => /nvrtc-builtins(64_\d+\.dll|\.so\.\d+\.\d+)$/.test(name));
  for (const name of names) loadForGood(join(dirname(path), name));
}

export function loadNvrtc(driverRelease: number): Nvrtc {
  const paths = pathsUpTo(driverRelease);
  const library = loadLibrary(
    VARIABLE,
    paths,
    `there is no NVRTC of CUDA ${driverRelease} or earlier; install the CUDA toolkit or conda-forge's cuda-nvrtc, ` +
      `or name ${fileName(driverRelease)} in ${VARIABLE}, or use --device opencl`,
  );
  loadBuiltinsBeside(process.env[VARIABLE] || paths.find(existsSync));
  const getErrorString = declare(library, 'const char* nvrtcGetErrorString(int)');
  const checked = checkedCalls(library, (name, status) => new DriverError(`${name} gave ${getErrorString(status)}`));
  const version = [new Int32Array(1), new Int32Array(1)];
  checked('nvrtcVersion(void*, void*)')(...version);
  const known = new Int32Array(answerOf(checked('nvrtcGetNumSupportedArchs(void*)')));
  checked('nvrtcGetSupportedArchs(void*)')(known);
  const capabilities = [...known];

  function output(program: bigint, kind: 'CUBIN' | 'PTX' | 'ProgramLog'): Buffer {
    const size = written((to) => checked(`nvrtcGet${kind}Size(uint64, void*)`)(program, to));
    const bytes = Buffer.alloc(Number(size) + 1);
    checked(`nvrtcGet${kind}(uint64, void*)`)(program, bytes);
    return bytes;
  }
  const textIn = (bytes: Buffer): string => writtenText(bytes.length, (to) => bytes.copy(to));

  function compile(source: string, capability: number, more: string[] = []): ReturnType<Nvrtc['compile']> {
    // Machine code loads on any driver of the same release, and PTX only on one as new as the compiler. So PTX is only
    // for a card that is newer than the compiler.
    const isKnown = capabilities.includes(capability);
    const nearest = Math.max(...capabilities.filter((other) => other <= capability));
    const options = [`--gpu-architecture=${isKnown ? 'sm' : 'compute'}_${nearest}`, '-w', ...EXACT_FLOATS, ...more];
    const create = checked('nvrtcCreateProgram(void*, const char*, const char*, int, void*, void*)');
    const program = written((to) => create(to, source, 'step.cu', 0, null, null));
    try {
      checked('nvrtcCompileProgram(uint64, int, const char**)')(program, options.length, options);
      const ptx = output(program, 'PTX');
      const image = isKnown ? output(program, 'CUBIN') : ptx;
      return { image, ptx: textIn(ptx), log: textIn(output(program, 'ProgramLog')) };
    } catch (error) {
      throw new DriverError(`${(error as Error).message}: ${firstError(textIn(output(program, 'ProgramLog')))}`);
    } finally {
      checked('nvrtcDestroyProgram(void*)')(BigUint64Array.of(program));
    }
  }
  return { version: version.join('.'), capabilities, compile };
}
