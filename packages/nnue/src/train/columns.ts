// The kernel's loops take 32 columns at a time, so it may have more than the net. The added ones are zero, and stay so.
import type { Architecture, Numbers } from '../architecture.js';

/** Runs of `length` values as runs of `newLength`, cut short or filled with zeros. */
function resizeRuns<Values extends Numbers>(values: Values, length: number, newLength: number): Values {
  if (length === newLength) return values;
  const resized = new (values.constructor as new (length: number) => Values)((values.length / length) * newLength);
  for (let from = 0, to = 0; from < values.length; from += length, to += newLength)
    resized.set(values.subarray(from, from + Math.min(length, newLength)), to);
  return resized;
}

export class KernelColumns {
  /** Of the kernel's accumulator, and of what its first layer reads. */
  readonly width: number;
  readonly inputs: number;
  /** The inputs that one view gives the first layer, in the net and in the kernel. */
  private readonly perView: number;
  private readonly padded: number;

  constructor(private readonly architecture: Architecture) {
    this.perView = architecture.layers[0].inputs / 2;
    this.padded = 32 * Math.ceil(this.perView / 32);
    this.width = (architecture.width / this.perView) * this.padded;
    this.inputs = 2 * this.padded;
  }

  /** Rows of the accumulator's width. */
  padRows<Values extends Numbers>(rows: Values): Values {
    return resizeRuns(rows, this.perView, this.padded);
  }

  trimRows(rows: Float32Array): Float32Array {
    return resizeRuns(rows, this.padded, this.perView);
  }

  /** The weights of the layer with this number, from 0. */
  padWeights<Values extends Numbers>(layer: number, weights: Values): Values {
    const { inputs, paddedInputs } = this.architecture.layers[layer];
    return layer ? weights : this.padRows(resizeRuns(weights, paddedInputs, inputs));
  }

  trimWeights(layer: number, weights: Float32Array): Float32Array {
    const { inputs, paddedInputs } = this.architecture.layers[layer];
    return layer ? weights : resizeRuns(this.trimRows(weights), inputs, paddedInputs);
  }
}
