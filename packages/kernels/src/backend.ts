import { createRequire } from 'node:module';

export type Backend = 'avx512' | 'avx2' | 'neon' | 'portable' | 'typescript';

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
    loaded ??= createRequire(import.meta.url)(`../build/${process.platform}-${process.arch}.node`);
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    loaded = { backends: [], fault: code === 'MODULE_NOT_FOUND' ? 'it has not been compiled' : message };
  }
  return loaded as Exports & { backends: Backend[] };
}

/** What this machine can run, the fastest first. */
export function availableBackends(): Backend[] {
  return [...addon().backends, 'typescript'];
}

export function chooseBackend({ backend, onWarning }: KernelOptions = {}): Backend {
  const available = availableBackends();
  const wanted = backend ?? (process.env.IGN_TRAIN_BACKEND?.toLowerCase() as Backend | undefined);
  if (wanted && !available.includes(wanted)) {
    throw new RangeError(`the backend "${wanted}" cannot run here; choose from ${available.join(', ')}`);
  }
  if (!wanted && addon().fault) {
    onWarning?.(
      `the native addon did not load (${addon().fault}), so the far slower TypeScript kernels run; ` +
        'install a C++ compiler, then install ign-train again',
    );
  }
  return wanted || available[0];
}
