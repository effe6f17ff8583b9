import type { Vector } from '@ign-train/kernels/internal';
import type { Architecture, ValueStep } from '../architecture.js';
import { Formula } from '../formula/formula.js';
import { sectionsOf } from './file.js';
import { inputTensors, pieceFeatures, relationsOf } from './inputs.js';
import { layersOf } from './layers.js';
import { MAX_WEIGHTS, refuse, refuseAny } from './limits.js';
import { checkRawFile } from './raw-file.js';
import type { NetDescription } from './types.js';

const ACTIVATION_KINDS = { crelu: 'clipped', screlu: 'squared', pairwise: 'pairwise' } as const;

/** A number of buckets means bullet's `MaterialCount`. No position has fewer than two pieces. */
function bucketTable({ outputBuckets = 1 }: NetDescription): Int32Array {
  const bucketOf = (pieces: number): number =>
    Array.isArray(outputBuckets) ? outputBuckets[pieces] : Math.floor((pieces - 2) / Math.ceil(32 / outputBuckets));
  return Int32Array.from({ length: 33 }, (_, pieces) => bucketOf(Math.max(pieces, 2)));
}

function valueStep({ value, inputs }: NetDescription, raw: Vector): ValueStep {
  const { scale, multiply = 1, divide = 1, shift = 0, psqtApart = false } = value;
  if (!(scale ?? value.multiply ?? value.divide ?? value.shift))
    refuse('value', 'needs a "scale", or else "multiply", "divide" or "shift"');
  if (scale) refuseAny('value', value, ['multiply', 'divide', 'shift'], 'beside "scale"');
  if (raw.isFloat) refuseAny('value', value, ['shift', 'psqtApart'], 'on floats');
  if (!inputs.psqt) refuseAny('value', value, ['psqtApart'], 'without "inputs.psqt"');
  return scale ? { multiply: scale, divide: raw.scale, shift, psqtApart } : { multiply, divide, shift, psqtApart };
}

function checkFormula({ engine, inputs, value }: NetDescription, raw: Vector): void {
  if (!engine) return;
  if (!inputs.psqt || raw.isFloat) refuseAny('engine', engine, ['blend'], 'without a PSQT and integer layers');
  if (value.psqtApart) refuseAny('engine', engine, ['blend'], 'beside "value.psqtApart"');
  new Formula(engine);
}

/** Fills in the defaults of a description that fits the schema, and checks that its parts fit each other. */
export function resolve(name: string, description: NetDescription): Architecture {
  const { inputs, accumulator, outputBuckets = 1 } = description;
  const features = pieceFeatures(name.replace(/_\d+x2-.*/, ''), inputs.pieces);
  if (inputs.pieces.factoriser && features.buckets === 1)
    refuse('inputs.pieces.factoriser', 'has no effect without king buckets');
  const relations = relationsOf(inputs);
  const outputBucketOfCount = bucketTable(description);
  const bucketCount = Array.isArray(outputBuckets) ? Math.max(...outputBuckets) + 1 : outputBuckets;
  const { operations, layers, tensors: layerTensors, psqtScale } = layersOf(description, bucketCount);
  const psqt = psqtScale === undefined ? undefined : { buckets: bucketCount, scale: psqtScale };
  const list = [...inputTensors(description, features, relations, psqt), ...layerTensors];
  const weights = list.reduce((sum, { length }) => sum + length, 0);
  if (weights > MAX_WEIGHTS)
    refuse('accumulator.width', `gives the net ${weights} weights; the limit is ${MAX_WEIGHTS}`);
  const tensors = Object.fromEntries(list.map((tensor) => [tensor.name, tensor]));
  const value = valueStep(description, operations.at(-1)!);
  checkFormula(description, operations.at(-1)!);
  const architecture: Architecture = {
    name,
    description,
    features,
    hasFactoriser: inputs.pieces.factoriser ?? features.buckets > 1,
    relations,
    width: accumulator.width,
    activation: ACTIVATION_KINDS[accumulator.activation],
    one: accumulator.scale,
    hasPsqt: psqt !== undefined,
    outputBuckets: bucketCount,
    outputBucketOfCount,
    layers,
    operations,
    tensors,
    valueScale: value.multiply / value.divide / 2 ** value.shift,
    value,
    sections: sectionsOf(description.file, tensors, bucketCount),
  };
  checkRawFile(architecture);
  return architecture;
}
