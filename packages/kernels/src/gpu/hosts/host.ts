// What the training step needs of a GPU's API. OpenCL and CUDA each give it.

export type GpuApi = 'opencl' | 'cuda';

/** Every kernel runs in blocks of this many threads, the most that AMD's OpenCL allows. */
export const BLOCK_THREADS = 256;

export interface CardFacts {
  name: string;
  driver: string;
  memoryBytes: number;
  /** OpenCL can also run on the CPU. */
  isGpu: boolean;
  /** Why it cannot give the CPU's bytes, if it cannot. */
  fault?: string;
}

export interface Card extends CardFacts {
  open(): Session;
}

/** A piece of the card's memory. */
export type Handle = bigint;

export interface Launch {
  /** Queues the kernel. */
  start(): void;
  /** Runs the kernel after all earlier work, and gives its seconds by the card's clock. */
  time(): number;
}

/** One program and its memory on a card. Work runs in the order of the calls, and any call may throw a `DriverError`. */
export interface Session {
  readonly freeBytes: number;
  readonly largestBufferBytes: number;
  /** `source` is in the C that `dialect.ts` describes. */
  compile(source: string): void;
  /** Filled with zeros. */
  allocate(bytes: number): Handle;
  /** Memory of the host that the card can copy by itself. It lasts until `close`. */
  pin(bytes: number): ArrayBuffer;
  bind(kernel: string, buffers: Handle[], blocks: number): Launch;
  /** These two wait for all earlier work. */
  write(buffer: Handle, byteOffset: number, from: ArrayBufferView): void;
  read(buffer: Handle, byteOffset: number, to: ArrayBufferView): void;
  /** Queues a copy from pinned memory. */
  send(buffer: Handle, from: ArrayBufferView): void;
  /** Queues a copy to pinned memory, and gives a test of whether it has arrived, to be called until it has. */
  fetch(buffer: Handle, to: ArrayBufferView): () => boolean;
  /** Never throws, as it also follows the loss of the card. */
  close(): void;
}

export class DriverError extends Error {
  constructor(
    message: string,
    readonly isOutOfMemory = false,
  ) {
    super(message);
  }
}
