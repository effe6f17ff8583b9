import koffi from 'koffi';
import { CUDA_PRELUDE } from '../source/dialect.js';
import type { Cuda } from './cuda-calls.js';
import { BLOCK_THREADS, type Handle, type Launch, type Session } from './host.js';
import { releaseAll, written, type Call } from './library.js';

/** Only on the default stream are the copies that wait in order with all the rest. */
const STREAM = 0;
const CU_EVENT_DEFAULT = 0;
const CU_EVENT_DISABLE_TIMING = 2;

export class CudaSession implements Session {
  readonly largestBufferBytes = Infinity;
  private readonly releases: (() => void)[] = [];
  private readonly context: bigint;
  private readonly stopwatch: bigint[];
  private readonly idleEvents: bigint[] = [];
  private module = 0n;

  constructor(
    private readonly calls: Cuda,
    device: number,
    private readonly toImage: (source: string) => Buffer,
  ) {
    this.context = written((to) => calls.retainContext(to, device));
    this.releases.push(() => calls.releaseContext(device));
    this.stopwatch = [0, 1].map(() => this.make(calls.createEvent, calls.destroyEvent, CU_EVENT_DEFAULT));
  }

  get freeBytes(): number {
    return Number(written((to) => this.cuda.getMemoryInfo(to, new BigUint64Array(1))));
  }

  compile(source: string): void {
    this.module = this.make(this.calls.loadModule, this.calls.unloadModule, this.toImage(CUDA_PRELUDE + source));
  }

  allocate(bytes: number): Handle {
    const buffer = this.make(this.calls.allocate, this.calls.free, bytes);
    this.calls.fill(buffer, 0, bytes / 4);
    return buffer;
  }

  pin(bytes: number): ArrayBuffer {
    return koffi.view(this.make(this.calls.allocateHost, this.calls.freeHost, bytes), bytes);
  }

  bind(name: string, buffers: Handle[], blocks: number): Launch {
    const kernel = written((to) => this.cuda.getFunction(to, this.module, name));
    // The driver wants a pointer to each parameter. The parameters follow those pointers, so both live as long.
    const parameters = new BigUint64Array(new ArrayBuffer(16 * buffers.length));
    parameters.set(buffers, buffers.length);
    const first = koffi.address(parameters) + BigInt(8 * buffers.length);
    parameters.set(buffers.map((_, i) => first + BigInt(8 * i)));
    const start = (): void => this.cuda.launch(kernel, blocks, 1, 1, BLOCK_THREADS, 1, 1, 0, STREAM, parameters, null);
    const time = (): number => {
      const { cuda } = this;
      const [before, after] = this.stopwatch;
      const milliseconds = new Float32Array(1);
      cuda.recordEvent(before, STREAM);
      start();
      cuda.recordEvent(after, STREAM);
      cuda.synchronise(STREAM);
      cuda.getElapsedTime(milliseconds, before, after);
      return milliseconds[0] / 1000;
    };
    return { start, time };
  }

  write(buffer: Handle, byteOffset: number, from: ArrayBufferView): void {
    this.cuda.copyToCard(buffer + BigInt(byteOffset), from, from.byteLength);
  }

  read(buffer: Handle, byteOffset: number, to: ArrayBufferView): void {
    this.cuda.copyToHost(to, buffer + BigInt(byteOffset), to.byteLength);
  }

  send(buffer: Handle, from: ArrayBufferView): void {
    this.cuda.queueToCard(buffer, from, from.byteLength, STREAM);
  }

  fetch(buffer: Handle, to: ArrayBufferView): () => boolean {
    const { cuda } = this;
    const event = this.idleEvents.pop() ?? this.make(cuda.createEvent, cuda.destroyEvent, CU_EVENT_DISABLE_TIMING);
    cuda.queueToHost(to, buffer, to.byteLength, STREAM);
    cuda.recordEvent(event, STREAM);
    return () => {
      if (!this.cuda.hasHappened(event)) return false;
      this.idleEvents.push(event);
      return true;
    };
  }

  close(): void {
    this.releases.push(() => this.cuda.synchronise(STREAM));
    releaseAll(this.releases);
  }

  /** A thread has one current context, and a session on another card may have set it since. */
  private get cuda(): Cuda {
    this.calls.setContext(this.context);
    return this.calls;
  }

  private make(create: Call, release: Call, value: unknown): bigint {
    this.calls.setContext(this.context);
    const handle = written((to) => create(to, value));
    this.releases.push(() => release(handle));
    return handle;
  }
}
