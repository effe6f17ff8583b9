// Neurons that do the same on every position, and so carry nothing.
import type { Topic } from '@ign-train/core/internal';
import type { NnueNet } from '../net.js';
import { BLOCK } from '../permute/grouping.js';
import { firstInputs } from '../permute/permute.js';
import { percent } from './probe.js';

/** A bucket's copy of a layer is judged only on this many positions or more. */
const LEAST_POSITIONS = 50;
/** Healthy nets have some; small later layers have more. */
const USUAL_IDLE = { accumulator: 0.25, later: 0.6 };

interface Layer {
  name: string;
  /** The place of its activation among the operations, and that activation's ceiling. */
  at: number;
  max: number;
  /** By output bucket, or one for the accumulator: how often each neuron was above 0, and at the ceiling. */
  copies: { seen: number; active: Uint32Array; full: Uint32Array }[];
}

export interface LayerHealth {
  name: string;
  neurons: number;
  dead: number;
  saturated: number;
  /** Shares of all the activations. */
  active: number;
  full: number;
}

/** The accumulator and each dense layer, by the first bounded activation that follows it. */
function layersOf({ architecture: { operations, outputBuckets, width } }: NnueNet): Layer[] {
  const layers: Layer[] = [];
  let name = 'Accumulator';
  for (const [at, operation] of operations.entries()) {
    if (operation.kind === 'dense') name = `Layer ${operation.layer + 1}`;
    if ((operation.kind !== 'clip' && operation.kind !== 'square') || layers.at(-1)?.name === name) continue;
    // A square is 0 for small inputs of either sign, so a clip of the same numbers tells more.
    const { from } = operation;
    if (operation.kind === 'square' && operations.some((other) => other.kind === 'clip' && other.from === from))
      continue;
    const [count, size] = layers.length ? [outputBuckets, operation.size] : [1, width];
    const copies = Array.from({ length: count }, () => ({
      seen: 0,
      active: new Uint32Array(size),
      full: new Uint32Array(size),
    }));
    layers.push({ name, at, max: operation.max, copies });
  }
  return layers;
}

export class NeuronWatch {
  private readonly layers: Layer[];
  private blocks = 0;
  private nonZeroBlocks = 0;

  constructor(private readonly net: NnueNet) {
    this.layers = layersOf(net);
  }

  /** Follows an evaluation. */
  add(pieces: number): void {
    const { vectors, architecture } = this.net;
    const inputs = firstInputs(this.net);
    for (let i = 0; i < inputs.length; i += BLOCK, this.blocks++)
      if (inputs[i] + inputs[i + 1] + inputs[i + 2] + inputs[i + 3] > 0) this.nonZeroBlocks++;
    for (const { at, max, copies } of this.layers) {
      const copy = copies[architecture.outputBucketOfCount[Math.min(pieces, 32)] % copies.length];
      const values = vectors[at];
      const { active, full } = copy;
      // The accumulator comes twice, once in each side's view.
      for (let start = 0; start < values.length; start += active.length, copy.seen++) {
        for (let i = 0; i < active.length; i++) {
          if (values[start + i] > 0) active[i]++;
          if (values[start + i] >= max) full[i]++;
        }
      }
    }
  }

  /** Only where an engine would skip the others. */
  get shareOfBlocks(): number | undefined {
    return this.net.architecture.layers.length > 1 ? this.nonZeroBlocks / this.blocks : undefined;
  }

  health(): LayerHealth[] {
    return this.layers.flatMap(({ name, copies }) => {
      const neurons = copies
        .filter(({ seen }) => seen >= LEAST_POSITIONS)
        .flatMap(({ seen, active, full }) =>
          Array.from(active, (count, i) => ({ active: count / seen, full: full[i] / seen })),
        );
      const sum = (of: (neuron: (typeof neurons)[number]) => number | boolean): number =>
        neurons.reduce((total, neuron) => total + Number(of(neuron)), 0);
      const { length } = neurons;
      const counts = { dead: sum(({ active }) => active === 0), saturated: sum(({ full }) => full === 1) };
      const shares = { active: sum(({ active }) => active) / length, full: sum(({ full }) => full) / length };
      return length ? [{ name, neurons: length, ...counts, ...shares }] : [];
    });
  }
}

export const idleShare = ({ dead, saturated, neurons }: LayerHealth): number => (dead + saturated) / neurons;

export function neuronTopic(layers: LayerHealth[], positions: number, blocks?: number): Topic {
  const sparseness =
    blocks === undefined
      ? ''
      : ` Of the 4-byte blocks that the first hidden layer reads, ${percent(blocks)} are not zero; --sparsity and net permute lower that.`;
  const rows = layers.map(({ name, neurons, dead, saturated, active, full }) => [
    name,
    neurons,
    dead,
    saturated,
    ...[active, full].map(percent),
  ]);
  const findings = layers
    .filter((layer) => idleShare(layer) > USUAL_IDLE[layer.name === 'Accumulator' ? 'accumulator' : 'later'])
    .map(
      ({ name, neurons, dead, saturated }) =>
        `${name}: of ${neurons} neurons, ${dead} are dead and ${saturated} saturated. Lower --learning-rate, or raise --warmup.`,
    );
  return {
    title: 'Neurons',
    note: `A dead neuron is 0 on all of ${positions} positions, and a saturated one is always at its ceiling. Each output bucket has its own later layers.${sparseness}`,
    exhibits: [{ kind: 'table', headings: ['Layer', 'Neurons', 'Dead', 'Saturated', 'Above 0', 'At ceiling'], rows }],
    findings,
  };
}
