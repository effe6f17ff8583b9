import koffi from 'koffi';
import { openClPrelude } from '../source/dialect.js';
import { BLOCK_THREADS, DriverError, type Handle, type Launch, type Session } from './host.js';
import { firstError, releaseAll, written, writtenText, type Call } from './library.js';
import { openClError, type OpenCl } from './opencl-calls.js';

const CL_CONTEXT_PLATFORM = 0x1084n;
const CL_QUEUE_PROFILING_ENABLE = 2;
const CL_MEM_READ_WRITE = 1;
const CL_MEM_ALLOC_HOST_PTR = 16;
const CL_MAP_READ_AND_WRITE = 3;
const CL_PROGRAM_BUILD_LOG = 0x1183;
const CL_EVENT_COMMAND_EXECUTION_STATUS = 0x11d3;
const CL_PROFILING_COMMAND_START = 0x1282;
const CL_PROFILING_COMMAND_END = 0x1283;
const CL_COMPLETE = 0;
const BLOCKING = 1;
const QUEUED = 0;

interface OpenClDevice {
  platform: bigint;
  device: bigint;
  isNvidia: boolean;
  memoryBytes: number;
  largestBufferBytes: number;
}

export class OpenClSession implements Session {
  /** OpenCL does not say what other programs hold. */
  readonly freeBytes: number;
  readonly largestBufferBytes: number;
  private readonly releases: (() => void)[] = [];
  private readonly context: bigint;
  private readonly queue: bigint;
  /** Some drivers slow every launch of a queue that keeps times. */
  private readonly timedQueue: bigint;
  private program = 0n;

  constructor(
    private readonly cl: OpenCl,
    private readonly card: OpenClDevice,
  ) {
    this.freeBytes = card.memoryBytes;
    this.largestBufferBytes = card.largestBufferBytes;
    const properties = BigUint64Array.of(CL_CONTEXT_PLATFORM, card.platform, 0n);
    const context = cl.createContext(properties, 1, BigUint64Array.of(card.device), null, null);
    this.context = this.own(context, cl.releaseContext);
    this.queue = this.own(cl.createQueue(context, card.device, 0), cl.releaseQueue);
    this.timedQueue = this.own(cl.createQueue(context, card.device, CL_QUEUE_PROFILING_ENABLE), cl.releaseQueue);
  }

  compile(source: string): void {
    try {
      this.build(openClPrelude(this.card.isNvidia ? 'ptx' : 'builtin') + source);
    } catch {
      // No driver promises its packed dot products to OpenCL.
      this.build(openClPrelude('plain') + source);
    }
  }

  allocate(bytes: number): Handle {
    const { cl, queue } = this;
    const buffer = this.own(cl.createBuffer(this.context, CL_MEM_READ_WRITE, bytes, null), cl.releaseBuffer);
    // A driver takes the memory only when it is first used, so this is also where a full card shows.
    cl.enqueueFill(queue, buffer, new Uint32Array(1), 4, 0, bytes, 0, null, null);
    cl.finish(queue);
    return buffer;
  }

  pin(bytes: number): ArrayBuffer {
    const { cl, queue } = this;
    const flags = CL_MEM_READ_WRITE | CL_MEM_ALLOC_HOST_PTR;
    const buffer = this.own(cl.createBuffer(this.context, flags, bytes, null), cl.releaseBuffer);
    const address = cl.enqueueMap(queue, buffer, BLOCKING, CL_MAP_READ_AND_WRITE, 0, bytes, 0, null, null);
    this.releases.push(() => {
      cl.enqueueUnmap(queue, buffer, address, 0, null, null);
      cl.finish(queue);
    });
    return koffi.view(address, bytes);
  }

  bind(name: string, buffers: Handle[], blocks: number): Launch {
    const { cl, queue, timedQueue } = this;
    const kernel = this.own(cl.createKernel(this.program, name), cl.releaseKernel);
    buffers.forEach((buffer, i) => cl.setKernelArg(kernel, i, 8, BigUint64Array.of(buffer)));
    const threads = BigUint64Array.of(BigInt(blocks * BLOCK_THREADS));
    const block = BigUint64Array.of(BigInt(BLOCK_THREADS));
    return {
      start: () => cl.enqueueKernel(queue, kernel, 1, null, threads, block, 0, null, null),
      time() {
        cl.finish(queue);
        const event = written((to) => cl.enqueueKernel(timedQueue, kernel, 1, null, threads, block, 0, null, to));
        cl.finish(timedQueue);
        const clock = (field: number): bigint => written((to) => cl.getProfilingInfo(event, field, 8, to, null));
        const nanoseconds = clock(CL_PROFILING_COMMAND_END) - clock(CL_PROFILING_COMMAND_START);
        cl.releaseEvent(event);
        return Number(nanoseconds) / 1e9;
      },
    };
  }

  write(buffer: Handle, byteOffset: number, from: ArrayBufferView): void {
    this.cl.enqueueWrite(this.queue, buffer, BLOCKING, byteOffset, from.byteLength, from, 0, null, null);
  }

  read(buffer: Handle, byteOffset: number, to: ArrayBufferView): void {
    this.cl.enqueueRead(this.queue, buffer, BLOCKING, byteOffset, to.byteLength, to, 0, null, null);
  }

  send(buffer: Handle, from: ArrayBufferView): void {
    this.cl.enqueueWrite(this.queue, buffer, QUEUED, 0, from.byteLength, from, 0, null, null);
  }

  fetch(buffer: Handle, to: ArrayBufferView): () => boolean {
    const { cl, queue } = this;
    const event = written((made) => cl.enqueueRead(queue, buffer, QUEUED, 0, to.byteLength, to, 0, null, made));
    // Asking after an event does not start the queue.
    cl.flush(queue);
    const status = new Int32Array(1);
    return () => {
      cl.getEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, 4, status, null);
      if (status[0] > CL_COMPLETE) return false;
      cl.releaseEvent(event);
      if (status[0] < CL_COMPLETE) throw openClError('a step', status[0]);
      return true;
    };
  }

  close(): void {
    this.releases.push(() => this.cl.finish(this.queue));
    releaseAll(this.releases);
  }

  private own(handle: bigint, release: Call): bigint {
    this.releases.push(() => release(handle));
    return handle;
  }

  private build(source: string): void {
    const { cl } = this;
    const { device } = this.card;
    const program = this.own(cl.createProgram(this.context, 1, [source], null), cl.releaseProgram);
    try {
      cl.buildProgram(program, 1, BigUint64Array.of(device), '-cl-std=CL1.2 -w', null, null);
    } catch (error) {
      const size = written((to) => cl.getBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, 0, null, to));
      const log = writtenText(size, (to) => cl.getBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, size, to, null));
      throw new DriverError(`${(error as Error).message}: ${firstError(log)}`);
    }
    this.program = program;
  }
}
