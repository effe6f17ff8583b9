// Whether a step fits a card's memory, and what to say if it does not.
import type { NnuePlan } from '../nnue/plan.js';
import { bytesOf, type Memory } from './source/memory.js';
import { stepSource } from './source/step.js';

export interface Room {
  freeBytes: number;
  largestBufferBytes: number;
}

/** The kernels index with 32-bit integers, and view some buffers as words. */
const MOST_BUFFER_BYTES = 4 * (2 ** 31 - 1);
/** For the program, and for what the driver adds to each buffer. */
const DRIVER_BYTES = 64 << 20;
const SMALLEST_BATCH = 256;

function needOf({ buffers }: Memory): Room {
  const sizes = [...buffers.values()].map(bytesOf);
  return { freeBytes: sizes.reduce((sum, size) => sum + size, DRIVER_BYTES), largestBufferBytes: Math.max(...sizes) };
}

const largestIn = (room: Room): number => Math.min(room.largestBufferBytes, MOST_BUFFER_BYTES);

export function fits(memory: Memory, room: Room): boolean {
  const need = needOf(memory);
  return need.freeBytes <= room.freeBytes && need.largestBufferBytes <= largestIn(room);
}

const inGigabytes = (bytes: number): string => `${(bytes / 1e9).toFixed(2)} GB`;

export function explainShortage(plan: NnuePlan, batch: number, room: Room): string {
  const memoryFor = (size: number): Memory => stepSource(plan, size).net.memory;
  const need = needOf(memoryFor(batch));
  const shortage =
    need.freeBytes > room.freeBytes
      ? `${inGigabytes(need.freeBytes)}, and the card has ${inGigabytes(room.freeBytes)} free`
      : `${inGigabytes(need.largestBufferBytes)} in one piece, and the driver allows ${inGigabytes(largestIn(room))}`;
  let smaller = 2 ** Math.ceil(Math.log2(batch) - 1);
  while (smaller >= SMALLEST_BATCH && !fits(memoryFor(smaller), room)) smaller /= 2;
  const cure = smaller >= SMALLEST_BATCH ? `--batch ${smaller} would fit` : 'no batch would fit';
  return `at batch ${batch} this net needs ${shortage}; ${cure}`;
}
