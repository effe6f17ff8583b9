// Calls into a driver's shared library. Every handle and pointer is a 64-bit number.
import koffi from 'koffi';
import { DriverError } from './host.js';

export type Library = ReturnType<typeof koffi.load>;
export type Call<Result = void> = (...values: unknown[]) => Result;

try {
  // A driver's compiler runs on koffi's stack, and expects one as deep as a main thread's.
  koffi.config({ sync_stack_size: 16 << 20 });
} catch {
  // The program has used koffi before, which fixes its settings.
}

/** koffi unloads a library that nothing refers to, and a driver's threads would not survive that. */
const loaded = new Map<string, Library>();

export function loadForGood(path: string): Library {
  if (!loaded.has(path)) loaded.set(path, koffi.load(path));
  return loaded.get(path)!;
}

/** The library that the environment's `variable` names, or else the first of `paths` that loads. */
export function loadLibrary(variable: string, paths: string[], whenMissing: string): Library {
  const given = process.env[variable];
  for (const path of given ? [given] : paths) {
    try {
      return loadForGood(path);
    } catch (error) {
      if (given) throw new DriverError(`${variable} names ${given}, which does not load (${(error as Error).message})`);
    }
  }
  throw new DriverError(whenMissing);
}

export const nameIn = (prototype: string): string => /(\w+)\(/.exec(prototype)![1];

export function declare(library: Library, prototype: string): Call<number | bigint | string> {
  try {
    return library.func(prototype);
  } catch {
    throw new DriverError(`the driver is too old, as it lacks ${nameIn(prototype)}`);
  }
}

/** Declares functions that give 0 for success, and throws what `fail` makes of any other status. */
export function checkedCalls(
  library: Library,
  fail: (name: string, status: number) => DriverError,
): (prototype: string) => Call {
  return (prototype) => {
    const call = declare(library, `int ${prototype}`);
    return (...values) => {
      const status = call(...values);
      if (status !== 0) throw fail(nameIn(prototype), Number(status));
    };
  };
}

/** The number, of up to 64 bits, that a call writes through a pointer. */
export function written(call: (to: BigUint64Array) => void): bigint {
  const to = new BigUint64Array(1);
  call(to);
  return to[0];
}

/** The text that a call writes into a buffer of `size` bytes. */
export function writtenText(size: number | bigint, call: (to: Buffer) => void): string {
  const to = Buffer.alloc(Number(size) + 1);
  call(to);
  return to.toString('utf8', 0, to.indexOf(0)).trim();
}

/** The line of a compiler's log that says most. */
export function firstError(log: string): string {
  const lines = log.split('\n');
  return lines.find((line) => /error/i.test(line)) ?? lines[0];
}

/** Undoes what a session made, the latest first. A lost card refuses some of it, and the rest must still go. */
export function releaseAll(releases: (() => void)[]): void {
  for (const release of releases.splice(0).reverse()) {
    try {
      release();
    } catch (error) {
      if (!(error instanceof DriverError)) throw error;
    }
  }
}
