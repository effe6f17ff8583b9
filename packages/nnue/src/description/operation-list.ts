import type { Operation, Step, Vector } from '@ign-train/kernels/internal';
import { isSameScale, LARGEST, refuse, shortNumber } from './limits.js';
import type { Ratio } from './types.js';

/** An operation's result, with what the checks need to know of it. */
export interface Signal extends Vector {
  /** Its place in the list. */
  readonly at: number;
  /** No number of it passes ± this. Infinite where only training keeps it small, as after a ReLU. */
  readonly reach: number;
}

/** Builds the operations, and follows each result's size, scale and reach. A `key` is for the error's message. */
export class OperationList {
  readonly operations: Operation[] = [];

  push(step: Step, { size, isFloat, scale, reach }: Omit<Signal, 'at'>): Signal {
    return { at: this.operations.push({ ...step, size, isFloat, scale }) - 1, size, isFloat, scale, reach };
  }

  slice(x: Signal, start: number, size: number): Signal {
    return size === x.size ? x : this.push({ kind: 'slice', from: x.at, start }, { ...x, size });
  }

  toFloat(x: Signal, divisor = x.scale): Signal {
    if (x.isFloat) return x;
    const step = { kind: 'toFloat', from: x.at, factor: Math.fround(1 / divisor) } as const;
    return this.push(step, { size: x.size, isFloat: true, scale: 1, reach: x.reach / divisor });
  }

  rescale(key: string, x: Signal, { multiply = 1, divide = 1, shift = 0 }: Ratio & { shift?: number }): Signal {
    if (multiply === 1 && divide === 1 && shift === 0) return x;
    if (x.isFloat) refuse(key, 'multiplies, divides or shifts floats, which only integers need');
    const factor = multiply / divide / 2 ** shift;
    const result = { ...x, scale: x.scale * factor, reach: x.reach * factor };
    return this.push({ kind: 'rescale', from: x.at, multiply, divide, shift }, fitting(key, result));
  }

  concat(key: string, signals: Signal[]): Signal {
    return signals.reduce((a, b) => {
      const joined = { size: a.size + b.size, reach: Math.max(a.reach, b.reach) };
      return this.push({ kind: 'concat', from: a.at, other: b.at }, { ...commonUnit(key, a, b), ...joined });
    });
  }

  add(key: string, a: Signal, b: Signal, sign: 1 | -1 = 1): Signal {
    if (a.size !== b.size) refuse(key, `adds ${b.size} numbers to ${a.size}`);
    const sum = { ...commonUnit(key, a, b), size: a.size, reach: a.reach + b.reach };
    return this.push({ kind: 'add', from: a.at, other: b.at, sign }, fitting(key, sum));
  }
}

function commonUnit(key: string, a: Signal, b: Signal): Pick<Vector, 'isFloat' | 'scale'> {
  if (a.isFloat !== b.isFloat) refuse(key, 'joins integers and floats');
  if (!isSameScale(a.scale, b.scale))
    refuse(
      key,
      `joins numbers in which 1 is ${shortNumber(a.scale)} with numbers in which it is ${shortNumber(b.scale)}; check the scales and shifts`,
    );
  return { isFloat: a.isFloat, scale: Math.max(a.scale, b.scale) };
}

export function fitting<T extends Omit<Signal, 'at'>>(key: string, signal: T): T {
  const largest = Number.isFinite(signal.reach) ? signal.reach : signal.scale;
  if (!signal.isFloat && largest > LARGEST.i32) refuse(key, `can overflow 32 bits: it reaches ${Math.round(largest)}`);
  return signal;
}
