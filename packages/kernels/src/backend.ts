import { createRequire } from 'node:module';
import { IgnError } from '@ign-train/base';
import { didYouMean } from '@ign-train/base/internal';

export type Backend = 'avx512' | 'avx2' | 'neon' | 'portable' | 'typescript';

const BACKENDS: Backend[] = ['avx512', 'avx2', 'neon', 'portable', 'typescript'];
const PLATFORM = `${process.platform}-${process.arch}`;
const SLOW = 'the TypeScript kernels are in use, and train over 100 times slower';

export interface KernelOptions {
  /** The default is `IGN_TRAIN_BACKEND`, or else the fastest that can run. */
  backend?: Backend;
  threads?: number;
  onWarning?: (message: string) => void;
}

let loaded: { backends: Backend[]; fault?: string } | undefined;

/** The addon's exports. Only for use once `chooseBackend` has given a native backend. */
export function addon<Exports>(): Exports & { backends: Backend[]; fault?: string } {
  try {
    loaded ??= createRequire(import.meta.url)(`../build/${PLATFORM}.node`);
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    const fault = code === 'MODULE_NOT_FOUND' ? `none was packed or compiled for ${PLATFORM}` : message;
    loaded = { backends: [], fault: fault.replace(/\s+/g, ' ') };
  }
  return loaded as Exports & { backends: Backend[] };
}

/** What this machine can run, the fastest first. */
export function availableBackends(): Backend[] {
  return [...addon().backends, 'typescript'];
}

function missingAddon(): string {
  const compiler = process.platform === 'win32' ? 'Zig or MinGW' : 'a C++ compiler';
  return (
    `the native addon did not load (${addon().fault}); install ign-train from the tarballs of a release, ` +
    `or install ${compiler} and then ign-train again`
  );
}

function refuse(origin: string, wanted: string): never {
  const choices = `choose from ${availableBackends().join(', ')}`;
  if (!BACKENDS.includes(wanted as Backend)) {
    throw new IgnError(
      'BAD_BACKEND',
      `${origin}: "${wanted}" is no backend${didYouMean(wanted, BACKENDS) || `; ${choices}`}`,
    );
  }
  const cause = addon().fault ? missingAddon() : `this CPU lacks its instructions; ${choices}`;
  throw new IgnError('BAD_BACKEND', `${origin}: the backend "${wanted}" cannot run here, as ${cause}`);
}

/** Warns, with the cause and the cure, if it is the slow fallback and the caller did not ask for that. */
export function chooseBackend({ backend, onWarning }: KernelOptions = {}): Backend {
  const available = availableBackends();
  const chosen = backend ?? ((process.env.IGN_TRAIN_BACKEND?.trim().toLowerCase() as Backend) || available[0]);
  if (!available.includes(chosen)) refuse(backend ? 'backend' : 'IGN_TRAIN_BACKEND', chosen);
  if (chosen === 'typescript' && !backend) {
    onWarning?.(`${SLOW}: ${addon().fault ? missingAddon() : 'IGN_TRAIN_BACKEND asks for them; unset it'}`);
  }
  return chosen;
}
