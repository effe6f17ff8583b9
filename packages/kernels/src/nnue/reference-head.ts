// One position's way from its accumulators through the operations, and back.
import type { Activation, NnuePlan, PlannedOperation } from './plan.js';
import type { DenseLayer, Numbers } from './reference-dense.js';
import { clamp, rescaled, roundWithin } from './reference-rounding.js';

const f = Math.fround;
const SIXTH = f(1 / 6);
const saturate = (value: number): number => clamp(value, -32768, 32767);
const gate = (x: number): number => clamp(f(f(x * SIXTH) + 0.5), 0, 1);
const shifted = (a: number, b: number, shift: number): bigint => (BigInt(a) * BigInt(b)) >> BigInt(shift);

/** In a vector whose parts have `half` first factors and then as many second ones, the first factor of a product. */
const factorAt = (product: number, half: number): number => product + half * Math.floor(product / half);

/** An operation's numbers, the gradients at them, and how it adds to the gradients at what it read. */
interface Node {
  values: Numbers;
  gradients: Float32Array;
  backward(): void;
}

export interface Pass {
  raw: number;
  /** Gives the gradients at the accumulators, and at the side to move's PSQT sum. */
  backward(slope: number): { accumulators: Int32Array; psqt: number };
}

function nodeOf(values: Numbers, passBack: (gradients: Float32Array) => void): Node {
  const gradients = new Float32Array(values.length);
  return { values, gradients, backward: () => passBack(gradients) };
}

function addScaled(to: Node, from: Float32Array, factor: number): void {
  from.forEach((gradient, i) => (to.gradients[i] += f(gradient * factor)));
}

function elementwise(operation: Exclude<PlannedOperation, { kind: 'dense' | 'psqt' }>, nodes: Node[]): Node {
  const { size, isFloat } = operation;
  const input = nodes[operation.from];
  const x = input.values;
  const each = (valueAt: (i: number) => number): Numbers => {
    const values = isFloat ? new Float32Array(size) : new Int32Array(size);
    for (let i = 0; i < size; i++) values[i] = valueAt(i);
    return values;
  };
  const passing = (values: Numbers, gradientAt: (gradient: number, i: number) => number): Node =>
    nodeOf(values, (from) => from.forEach((gradient, i) => (input.gradients[i] += f(gradientAt(gradient, i)))));
  const shift = 'shift' in operation ? operation.shift : 0;
  const slope = 2 ** -shift;
  const max = 'max' in operation ? (isFloat ? f(Math.min(operation.max, 3.4028234e38)) : operation.max) : 0;

  switch (operation.kind) {
    case 'clip': {
      const y = each((i) => clamp(isFloat ? x[i] : Math.floor(x[i] * slope), 0, max));
      return passing(y, (gradient, i) => (x[i] > 0 && y[i] < max ? gradient * slope : 0));
    }
    case 'square': {
      const y = each((i) => Math.min(max, isFloat ? f(x[i] * x[i]) : Number(shifted(x[i], x[i], shift))));
      return passing(y, (gradient, i) => (y[i] < max ? f(gradient * f(x[i])) * 2 * slope : 0));
    }
    case 'pairwise': {
      const half = size / operation.parts;
      const product = (a: number, b: number): number =>
        isFloat ? a * b : Number(BigInt.asIntN(32, shifted(a, b, shift)));
      const y = each((i) => product(x[factorAt(i, half)], x[factorAt(i, half) + half]));
      return nodeOf(y, (from) =>
        from.forEach((gradient, i) => {
          const at = factorAt(i, half);
          input.gradients[at] += f(f(gradient * f(x[at + half])) * slope);
          input.gradients[at + half] += f(f(gradient * f(x[at])) * slope);
        }),
      );
    }
    case 'hardSwish':
      return passing(
        each((i) => x[i] * gate(x[i])),
        (gradient, i) => {
          const open = gate(x[i]);
          return gradient * (open > 0 && open < 1 ? f(open + f(x[i] * SIXTH)) : open);
        },
      );
    case 'rescale': {
      const { multiply, divide } = operation;
      const y = each((i) => Math.floor(rescaled(x[i], multiply, divide) * slope));
      return nodeOf(y, (from) => addScaled(input, from, (multiply / divide) * slope));
    }
    case 'toFloat':
      return nodeOf(
        each((i) => f(x[i]) * f(operation.factor)),
        (from) => addScaled(input, from, operation.factor),
      );
    case 'slice': {
      const { start } = operation;
      const end = start + size;
      return { values: x.subarray(start, end), gradients: input.gradients.subarray(start, end), backward() {} };
    }
    case 'concat': {
      const other = nodes[operation.other];
      const y = each((i) => (i < x.length ? x[i] : other.values[i - x.length]));
      return nodeOf(y, (from) => {
        addScaled(input, from.subarray(0, x.length), 1);
        addScaled(other, from.subarray(x.length), 1);
      });
    }
    case 'add': {
      const other = nodes[operation.other];
      const y = each((i) => x[i] + operation.sign * other.values[i]);
      return nodeOf(y, (from) => {
        addScaled(input, from, 1);
        addScaled(other, from, operation.sign);
      });
    }
  }
}

function laterLayer(layer: DenseLayer, outputBucket: number, input: Node): Node {
  return nodeOf(layer.forward(outputBucket, input.values), (from) => {
    const sums = layer.backward(outputBucket, input.values, layer.takeDeltas(from));
    addScaled(input, Float32Array.from(sums), f(layer.plan.inputFactor));
  });
}

/** The activation and the first dense layer. It leaves its gradients in `atAccumulators`. */
function firstLayer(
  activation: Activation,
  layer: DenseLayer,
  outputBucket: number,
  sums: Int16Array,
  atAccumulators: Int32Array,
  sparsity: number,
): Node {
  const { kind, productShift, productMax, gradientShift } = activation;
  const clipped = Int32Array.from(sums, (sum) => clamp(sum >> activation.shift, 0, activation.ceiling));
  const half = kind === 'pairwise' ? sums.length / 4 : 0;
  const ownAt = (input: number): number => (half ? factorAt(input, half) : input);
  const x = new Int32Array(layer.plan.inputs).map((_, i) =>
    kind === 'clipped'
      ? clipped[i]
      : Math.min(productMax, (clipped[ownAt(i)] * clipped[ownAt(i) + half]) >> productShift),
  );
  function send(at: number, gradient: number): void {
    atAccumulators[at] = clipped[at] > 0 && clipped[at] < activation.openBelow ? gradient : 0;
  }
  function backwardFused([delta]: Float32Array): void {
    const { rounded, groupGradients } = layer.weights;
    clipped.forEach((own, i) => {
      groupGradients[i] += (delta * (x[i] >> 1) + 128) >> 8;
      send(i, saturate((own * (delta * rounded[outputBucket * x.length + i] + sparsity) + 4096) >> 13));
    });
  }
  function backward(deltas: Float32Array): void {
    const toFraction = Math.clz32(activation.ceiling) - 17;
    const times = (gradient: number, at: number): number => (gradient * (clipped[at] << toFraction) + 16384) >> 15;
    const highest = x.map((input) => input >> (activation.bits - 7));
    layer.backward(outputBucket, highest, deltas).forEach((sum, i) => {
      const gradient = saturate((sum + sparsity + ((1 << gradientShift) >> 1)) >> gradientShift);
      const at = ownAt(i);
      send(at, kind === 'clipped' ? gradient : times(gradient, at + half));
      if (half) send(at + half, times(gradient, at));
    });
  }
  return nodeOf(layer.forward(outputBucket, x), (from) =>
    (activation.isFused ? backwardFused : backward)(layer.takeDeltas(from)),
  );
}

/** `sums` has the side to move's accumulator and then the other's; `psqt` is its PSQT sum less the other's. */
export function headPass(
  plan: NnuePlan,
  layers: DenseLayer[],
  outputBucket: number,
  sums: Int16Array,
  psqt: number,
  sparsity: number,
): Pass {
  const gradients = { accumulators: new Int32Array(sums.length), psqt: 0 };
  const nodes = [firstLayer(plan.activation, layers[0], outputBucket, sums, gradients.accumulators, sparsity)];
  for (const operation of plan.operations.slice(1)) {
    if (operation.kind === 'dense')
      nodes.push(laterLayer(layers[operation.layer], outputBucket, nodes[operation.from]));
    else if (operation.kind !== 'psqt') nodes.push(elementwise(operation, nodes));
    else {
      const { factor } = operation;
      nodes.push(nodeOf(Int32Array.of(psqt / 2), ([from]) => (gradients.psqt = roundWithin(from * factor, 32767))));
    }
  }
  const output = nodes[nodes.length - 1];
  return {
    raw: output.values[0],
    backward(slope) {
      output.gradients[0] = slope;
      for (const node of nodes.toReversed()) node.backward();
      return gradients;
    },
  };
}
