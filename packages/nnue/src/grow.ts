// A larger net that computes what a smaller one does. New king and output buckets copy the old ones that they split.
// New neurons get random inputs, so that they can learn, and are read with weights of zero.
import { IgnError } from '@ign-train/base';
import { Random } from '@ign-train/core/internal';
import type { Operation } from '@ign-train/kernels/internal';
import type { Architecture, Numbers, Tensors } from './architecture.js';
import { NnueNet } from './net.js';
import { walk } from './walk.js';
import { allocateTensors } from './weights.js';

/** For each number of a vector in the larger net, its place in the smaller one's, or -1 if it is new. */
type Origins = number[];

/** Of a new neuron, as shares of 1. They start it in the open part of any activation. */
const NEW_ROW_WEIGHT = 0.05;
const NEW_BIAS = 0.25;

const upTo = (length: number): number[] => [...Array(length).keys()];
const isSame = (a: Int32Array, b: Int32Array): boolean => a.every((value, i) => value === b[i]);

/** Each of `parts` equal parts keeps its numbers at its start. */
function inParts(size: number, oldSize: number, parts: number): Origins {
  const part = size / parts;
  const oldPart = oldSize / parts;
  return upTo(size).map((i) => (i % part < oldPart ? Math.floor(i / part) * oldPart + (i % part) : -1));
}

export class Growth {
  private readonly vectors: Origins[];
  /** For each king bucket: the old buckets of its squares, and what its squares are XORed with to be theirs. */
  private readonly kingBuckets: { olds: number[]; mask: number }[];
  private readonly planes: number[] = [];

  /** Throws if `to` is not the same kind of net as `from`, and at least as large. */
  constructor(
    private readonly from: Architecture,
    private readonly to: Architecture,
  ) {
    const arithmetic = ({ operations, tensors, valueScale }: Architecture): string =>
      JSON.stringify([
        operations.map((operation) => ({ ...operation, size: 0, start: 0 })),
        Object.keys(from.tensors).map((name) => [tensors[name]?.type, tensors[name]?.scale]),
        valueScale,
      ]);
    if (arithmetic(from) !== arithmetic(to)) this.refuse('their tables, layers, activations or scales differ');
    if (to.operations.some(({ size }, at) => size < from.operations[at].size)) this.refuse('a layer would be narrower');
    if (to.outputBuckets < from.outputBuckets) this.refuse('there would be fewer output buckets');
    if (to.features.buckets < from.features.buckets) this.refuse('there would be fewer king buckets');
    for (const { kind, masks, rowOf } of from.relations) {
      const other = to.relations.find((relation) => relation.kind === kind)!;
      if (!isSame(masks, other.masks) || !isSame(rowOf, other.rowOf)) this.refuse(`their ${kind} differ`);
    }
    from.features.planes.forEach((old, piece) => {
      const plane = to.features.planes[piece];
      if (plane < 0 ? old >= 0 : (this.planes[plane] ??= old) !== old)
        this.refuse('pieces would lose their own planes');
    });
    this.kingBuckets = upTo(to.features.buckets).map((bucket) => {
      const views = upTo(128).filter((view) => to.features.kingBuckets[view] === bucket);
      const [mask = 0, other] = new Set(
        views.map((view) => to.features.kingMasks[view] ^ from.features.kingMasks[view]),
      );
      if (other !== undefined) this.refuse('they turn or mirror the board differently');
      return { olds: views.map((view) => from.features.kingBuckets[view]), mask };
    });
    this.vectors = this.followVectors();
  }

  tensorsFrom(old: Tensors, seed: number): Tensors {
    const tensors = allocateTensors(this.to);
    const random = new Random(seed);
    const draw = (bound: number, into: Numbers): number => {
      const value = (2 * random.float() - 1) * bound;
      return into instanceof Float32Array ? value : Math.round(value);
    };
    const columns = this.vectors[0].slice(0, this.to.width);
    const outputBuckets = upTo(this.to.outputBuckets).map((outputBucket) => this.oldOutputBucket(outputBucket));
    columns.forEach((column, i) => (tensors.l0b[i] = old.l0b[column] ?? Math.round(NEW_BIAS * this.to.one)));

    const newRows = Int16Array.from({ length: 64 * this.to.features.planeCount * columns.length }, () =>
      draw(NEW_ROW_WEIGHT * this.to.one, tensors.l0w),
    );
    this.growPieces(tensors.l0w, old.l0w, columns, this.from.width, newRows);
    if (old.psqt) this.growPieces(tensors.psqt, old.psqt, outputBuckets, this.from.outputBuckets);
    for (const { weights, psqt, rows } of this.from.relations) {
      for (const [name, origins] of [[weights, columns], ...(old.psqt ? [[psqt, outputBuckets]] : [])] as [
        string,
        Origins,
      ][]) {
        const table = tensors[name];
        const oldTable = old[name];
        const oldSize = old[name].length / rows;
        for (let row = 0, at = 0; row < rows; row++)
          for (const origin of origins) table[at++] = origin < 0 ? 0 : oldTable[row * oldSize + origin];
      }
    }

    this.to.operations.forEach((operation, at) => {
      if (operation.kind !== 'dense') return;
      const [shape, oldShape] = [this.to, this.from].map(({ layers }) => layers[operation.layer]);
      const [weights, biases] = ['w', 'b'].map((part) => `l${operation.layer + 1}${part}`);
      const inputs = this.vectors[operation.from];
      const bound = Math.min(this.to.tensors[weights].limit, shape.weightScale / Math.sqrt(shape.inputs));
      this.vectors[at].forEach((output, i) => {
        const drawn = output < 0 ? inputs.map(() => draw(bound, tensors[weights])) : undefined;
        outputBuckets.forEach((oldOutputBucket, outputBucket) => {
          const row = outputBucket * shape.outputs + i;
          const oldRow = oldOutputBucket * oldShape.outputs + output;
          const kept = (input: number): number =>
            input < 0 ? 0 : old[weights][oldRow * oldShape.paddedInputs + input];
          tensors[weights].set(drawn ?? inputs.map(kept), row * shape.paddedInputs);
          tensors[biases][row] = drawn ? NEW_BIAS * shape.biasScale : old[biases][oldRow];
        });
      });
    });
    return tensors;
  }

  /** A bucket that takes in squares of several old ones gets their mean. `newRows` are the same for every bucket. */
  private growPieces(table: Numbers, old: Numbers, origins: Origins, oldSize: number, newRows?: Int16Array): void {
    const features = this.to.features;
    const oldFeatures = this.from.features;
    const size = origins.length;
    this.kingBuckets.forEach(({ olds, mask }, bucket) => {
      const shares = [...new Set(olds)].map((one) => [one, olds.filter((other) => other === one).length / olds.length]);
      for (let row = 0; row < 64 * features.planeCount; row++) {
        const plane = this.planes[row >> 6] ?? -1;
        const sums = new Float64Array(oldSize);
        for (const [oldBucket, share] of plane < 0 ? [] : shares) {
          const start =
            (oldBucket * oldFeatures.blockRows + oldFeatures.unusedRows + 64 * plane + ((row & 63) ^ mask)) * oldSize;
          for (let i = 0; i < oldSize; i++) sums[i] += share * old[start + i];
        }
        const at = (bucket * features.blockRows + features.unusedRows + row) * size;
        for (let i = 0; i < size; i++)
          table[at + i] = origins[i] < 0 ? newRows![row * size + i] : Math.round(sums[origins[i]]);
      }
    });
  }

  /** The old bucket of the middle one of its piece counts. */
  private oldOutputBucket(outputBucket: number): number {
    const counts = upTo(33).filter((pieces) => pieces >= 2 && this.to.outputBucketOfCount[pieces] === outputBucket);
    return this.from.outputBucketOfCount[counts[counts.length >> 1] ?? 32];
  }

  private followVectors(): Origins[] {
    const operations = this.to.operations;
    const olds = this.from.operations;
    const startOf = (operation: Operation): number => (operation.kind === 'slice' ? operation.start : 0);
    /** Outputs keep their places, but for halves that are multiplied and for those that a slice picks by number. */
    function placed({ size }: Operation, at: number, parts: number): Origins {
      const reads = (operation: Operation, source: number): boolean => 'from' in operation && operation.from === source;
      const isHalved = operations.some((one) => one.kind === 'pairwise' && reads(operations[one.from], at));
      const origins = inParts(size, olds[at].size, isHalved ? 2 * parts : parts);
      for (const slice of upTo(operations.length).filter(
        (i) => operations[i].kind === 'slice' && reads(operations[i], at),
      )) {
        for (const i of upTo(olds[slice].size)) {
          const place = startOf(operations[slice]) + i;
          const origin = startOf(olds[slice]) + i;
          [origins[origins.indexOf(origin)], origins[place]] = [origins[place], origin];
        }
      }
      return origins;
    }
    const unchanged = (_: Operation, __: number, x: Origins): Origins => x;
    return walk<Origins>(operations, {
      accumulate: (operation, at) => placed(operation, at, 2),
      dense: (operation, at) => placed(operation, at, 1),
      psqt: () => [0],
      clip: unchanged,
      square: unchanged,
      hardSwish: unchanged,
      rescale: unchanged,
      toFloat: unchanged,
      pairwise: ({ size, parts }, at) => inParts(size, olds[at].size, parts),
      slice: ({ start, size }, at, x) =>
        x.slice(start, start + size).map((origin) => (origin < 0 ? -1 : origin - startOf(olds[at]))),
      concat: ({ from }, _, x, other) => [...x, ...other.map((origin) => (origin < 0 ? -1 : origin + olds[from].size))],
      add: (_, __, x, other) =>
        String(x) === String(other) ? x : this.refuse('a layer and the one added to it would no longer line up'),
    });
  }

  private refuse(cause: string): never {
    throw new IgnError('WRONG_ARCHITECTURE', `the one cannot grow into the other, as ${cause}`);
  }
}

/** `seed` decides the new neurons. */
export function growNet(net: NnueNet, architecture: Architecture, seed = 1): NnueNet {
  if (net.architecture.name === architecture.name) return net;
  return new NnueNet(architecture, new Growth(net.architecture, architecture).tensorsFrom(net.tensors, seed));
}
