import { formatCount } from '@ign-train/base/internal';
import type { Topic } from '@ign-train/core/internal';
import type { NnueNet } from '../net.js';
import { learningOf } from '../train/learning.js';
import { limitOf } from '../train/trained-tensors.js';
import { percent, type Parameters } from './probe.js';

const USUAL_SHARE = 0.05;
/** Of a larger array, every few weights stand for all. */
const MAX_READ = 2_000_000;

/** Training clips each weight to what the file and the engine's arithmetic can hold. */
export function limitTopic({ architecture, tensors }: NnueNet, parameters: Parameters): Topic {
  const rows: (string | number)[][] = [];
  const findings: string[] = [];
  for (const tensor of Object.values(architecture.tensors)) {
    const { name, type, scale } = tensor;
    const values = tensors[name];
    const layer = architecture.layers[Number(/^l(\d+)w$/.exec(name)?.[1]) - 1];
    const kept = limitOf(tensor, learningOf(parameters, -1));
    const limit = type === 'f32' ? Math.fround(kept) : Math.round(kept);
    if (values.length === 0 || !Number.isFinite(limit) || name.endsWith('b')) continue;
    // An odd stride meets every column.
    const stride = Math.ceil(values.length / MAX_READ) | 1;
    let atLimit = 0;
    let largest = 0;
    for (let i = 0; i < values.length; i += stride) {
      const size = Math.abs(values[i]);
      if (size >= limit) atLimit++;
      if (size > largest) largest = size;
    }
    const count = layer ? (values.length * layer.inputs) / layer.paddedInputs : values.length;
    const share = Math.min(1, (atLimit * stride) / count);
    const real = (value: number): number => Number((value / scale).toPrecision(3));
    rows.push([name, formatCount(count), real(largest), real(limit), percent(share)]);
    const cure =
      kept === parameters.weightLimit && kept < tensor.limit ? 'Raise --weight-limit' : 'Raise --weight-decay';
    if (share > USUAL_SHARE && atLimit > 8)
      findings.push(
        `${percent(share)} of the weights of ${name} are at their limit. ${cure}, or lower --learning-rate.`,
      );
  }
  return {
    title: 'Weights at their limits',
    note: 'l0w is the first layer, and l1w the next. Sizes are in real numbers, before the scale of the file.',
    exhibits: [{ kind: 'table', headings: ['Array', 'Weights', 'Largest', 'Limit', 'At the limit'], rows }],
    findings,
  };
}
