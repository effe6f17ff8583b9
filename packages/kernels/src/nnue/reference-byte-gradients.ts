import type { Tensors } from './reference-adam.js';
import { clamp } from './reference-rounding.js';

/** Rounds the gradients at the accumulators to 8 bits, on a scale for each column that follows its largest ones. */
export class ByteGradients {
  /** The largest gradient of late. It must fit a byte, since clipping the large errors would bias the net. */
  private readonly sizes: Float32Array;
  private readonly largest: Int32Array;

  constructor(tensors: Tensors, width: number) {
    this.sizes = tensors.add('input.gradientSizes', width);
    this.largest = new Int32Array(width);
  }

  /** `position` is the place in the batch. Rounding up or down by it is right on average, however small a gradient is. */
  round(gradients: Int32Array, position: number): void {
    const { sizes, largest } = this;
    const dither = (157 * position) & 255;
    gradients.forEach((gradient, i) => {
      const column = i % sizes.length;
      let shift = 0;
      while (shift < 8 && 127 << shift < sizes[column]) shift++;
      largest[column] = Math.max(largest[column], Math.abs(gradient));
      gradients[i] = ((clamp(gradient, -127 << shift, 127 << shift) + (dither >> (8 - shift))) >> shift) << shift;
    });
  }

  endBatch(): void {
    const { sizes, largest } = this;
    sizes.forEach((size, column) => (sizes[column] = Math.max(largest[column], size - (size >> 4))));
    largest.fill(0);
  }
}
