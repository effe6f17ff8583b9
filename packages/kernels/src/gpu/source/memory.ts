// Hands out the card's memory. A kernel's parameters are the buffers that its source names.
import { roundUp } from './stage.js';

const TYPE_BYTES = { int: 4, float: 4, double: 8, int2: 8, int4: 16 };
/** In words: a cache line, which also suits every wide load. */
const ALIGNMENT = 32;

export interface CardBuffer {
  type: keyof typeof TYPE_BYTES;
  length: number;
}

export interface Tensor {
  buffer: string;
  offset: number;
  length: number;
}

export const bytesOf = ({ type, length }: CardBuffer): number => TYPE_BYTES[type] * Math.max(1, length);

/** A C expression for its first value. */
export const pointerTo = ({ buffer, offset }: Tensor): string => (offset ? `(${buffer} + ${offset})` : buffer);

export class Memory {
  readonly buffers = new Map<string, CardBuffer>();
  readonly tensors = new Map<string, Tensor>();
  /** What must be written before the first step. All else starts as zero. */
  readonly contents: (Tensor & { values: Int32Array | Float32Array })[] = [];

  constructor() {
    this.array('smallTensors', 'float', 0);
    this.array('constants', 'int', 0);
  }

  array(name: string, type: CardBuffer['type'], length: number): void {
    this.buffers.set(name, { type, length });
  }

  /** A kernel takes only so many parameters, and OpenCL only so large a buffer. So just the large ones stand alone. */
  tensor(name: string, length: number, isLarge: boolean): Tensor {
    const buffer = isLarge ? `tensor_${name.replaceAll('.', '_')}` : 'smallTensors';
    if (isLarge) this.array(buffer, 'float', 0);
    const tensor = this.append(buffer, length);
    this.tensors.set(name, tensor);
    return tensor;
  }

  /** Gives a C expression for the table. */
  constant(values: Int32Array): string {
    const table = this.append('constants', values.length);
    this.contents.push({ ...table, values });
    return pointerTo(table);
  }

  /** For blocks that each do something else: gives C that declares the fields of record number `index`. */
  records<Field extends string>(records: Record<Field, number>[], index: string): string {
    const fields = Object.keys(records[0]) as Field[];
    const table = this.constant(Int32Array.from(records.flatMap((record) => fields.map((field) => record[field]))));
    return fields.map((field, i) => `const int ${field} = ${table}[(${index}) * ${fields.length} + ${i}];`).join('\n');
  }

  private append(buffer: string, length: number): Tensor {
    const whole = this.buffers.get(buffer)!;
    const offset = whole.length;
    whole.length += roundUp(length, ALIGNMENT);
    return { buffer, offset, length };
  }
}
