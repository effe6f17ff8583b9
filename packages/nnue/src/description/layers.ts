// From the accumulator to the net's output: the operations, and the layers' tensors.
import type { Operation } from '@ign-train/kernels/internal';
import type { LayerShape, Tensor } from '../architecture.js';
import { activate } from './activations.js';
import { axis, isSameScale, LARGEST, makeTensor, MAX_HIDDEN_INPUTS, refuse, refuseAny, shortNumber } from './limits.js';
import { OperationList, type Signal } from './operation-list.js';
import type { Activation, BiasDescription, LayerDescription, NetDescription } from './types.js';

/** bullet's clamp. */
const FLOAT_LIMIT = 1.98;
/** Where no worst case fits, a 32-bit sum must still hold this many times 1: for an output, some 25,000 centipawns. */
const HEADROOM = 64;

export interface Layers {
  operations: Operation[];
  layers: LayerShape[];
  tensors: Tensor[];
  /** Absent without PSQT columns. */
  psqtScale?: number;
}

function checkScale(key: string, given: number, derived: number): void {
  if (!isSameScale(given, derived))
    refuse(
      key,
      `makes 1 into ${shortNumber(given)}, but by the scales and shifts before it 1 is ${shortNumber(derived)}`,
    );
}

function activationsOf({ activation, shift, max, clipShift }: LayerDescription): Activation[] {
  const list = activation === 'dual' ? (['crelu', 'square-clip'] as const) : [activation ?? []].flat();
  return list.map((one) => ({ shift, max, clipShift, ...(typeof one === 'string' ? { function: one } : one) }));
}

class LayerBuilder {
  readonly list = new OperationList();
  readonly layers: LayerShape[] = [];
  readonly tensors: Tensor[] = [];
  /** Each layer's outputs before its activation and after it, by the layer's name. */
  private readonly made = new Map<string, { sums: Signal; activated: Signal }>();
  private readonly unread = new Set<string>();

  constructor(
    private readonly description: NetDescription,
    private readonly buckets: number,
  ) {}

  accumulator(): Signal {
    const { width, scale, activation, ...settings } = this.description.accumulator;
    const { list } = this;
    const sums = list.push({ kind: 'accumulate' }, { size: 2 * width, isFloat: false, scale, reach: LARGEST.i16 });
    const x = activate({ list, key: 'accumulator', parts: 2 }, sums, { function: activation, ...settings });
    const clipped = list.operations[1];
    if (clipped.kind === 'clip' && clipped.max > 255)
      refuse('accumulator', `is clipped at ${clipped.max}, which overflows a byte; give a "max" of 255 at most`);
    if (x.reach > 255 && (activation !== 'screlu' || settings.shift || this.description.layers.length > 1))
      refuse(
        'accumulator.shift',
        `leaves products of up to ${x.reach}, which overflow the byte that the next layer reads`,
      );
    return x;
  }

  layer(layer: LayerDescription, number: number, accumulator: Signal): Signal {
    const { list } = this;
    const key = `layers.${number}`;
    const isLast = number === this.description.layers.length - 1;
    if (number === 0) refuseAny(key, layer, ['from', 'inputShift'], 'on the first layer, which reads the accumulator');
    if (isLast && layer.width !== 1) refuse(`${key}.width`, `must be 1 in the last layer, not ${layer.width}`);
    const names = number ? (layer.from ?? [`l${number}`]) : [];
    const read = names.map((name) => this.earlier(`${key}.from`, name).activated);
    const joined = number
      ? list.concat(`${key}.from`, layer.type === 'f32' ? read.map((x) => list.toFloat(x)) : read)
      : accumulator;
    if (number && joined.size > MAX_HIDDEN_INPUTS)
      refuse(key, `has ${joined.size} inputs; the limit is ${MAX_HIDDEN_INPUTS}`);
    const sums = this.dense(
      key,
      layer,
      number,
      list.rescale(`${key}.inputShift`, joined, { shift: layer.inputShift }),
      isLast,
    );
    if (isLast) {
      refuseAny(
        key,
        layer,
        ['activation', 'shift', 'max', 'clipShift', 'activated', 'add'],
        'on the last layer; see "output" and "value"',
      );
      return sums;
    }
    const { activated: count = layer.width } = layer;
    if (!layer.activation) refuse(key, 'needs an "activation", as it is not the last layer');
    if (count > layer.width) refuse(`${key}.activated`, `is ${count}, but the layer has ${layer.width} outputs`);
    const some = list.slice(sums, 0, count);
    const parts = activationsOf(layer).map((settings) => activate({ list, key, parts: 1 }, some, settings));
    let activated = list.concat(`${key}.activation`, parts);
    if (layer.add) activated = list.add(`${key}.add`, activated, this.earlier(`${key}.add`, layer.add).activated);
    this.made.set(`l${number + 1}`, { sums, activated });
    this.unread.add(`l${number + 1}`);
    return activated;
  }

  /** The last layer's output with the skip, and at the scale of `raw`. */
  output(last: Signal): Signal {
    const { list } = this;
    const { skip, ...ratio } = this.description.output ?? {};
    for (const name of this.unread) refuse(`layers.${Number(name.slice(1)) - 1}`, 'is read by no later layer');
    if (!skip) return list.rescale('output', last, ratio);
    const { sums } = this.earlier('output.skip.from', skip.from);
    const pick = (name: 'add' | 'subtract'): Signal =>
      skip[name]! < sums.size
        ? list.slice(sums, skip[name]!, 1)
        : refuse(`output.skip.${name}`, `is ${skip[name]}, but the outputs of ${skip.from} are 0 to ${sums.size - 1}`);
    const added = pick('add');
    const picked = skip.subtract === undefined ? added : list.add('output.skip', added, pick('subtract'), -1);
    const scaled = list.rescale('output.skip', picked, skip);
    return list.rescale('output', list.add('output.skip', last, last.isFloat ? list.toFloat(scaled) : scaled), ratio);
  }

  private earlier(key: string, name: string): { sums: Signal; activated: Signal } {
    this.unread.delete(name);
    return this.made.get(name) ?? refuse(key, `names ${name}, which is no earlier layer`);
  }

  private weights(key: string, layer: LayerDescription, number: number, inputs: number): Tensor {
    const { type, width, scale = 1 } = layer;
    if (type === 'f32' && number === 0)
      refuse(`${key}.type`, 'must be an integer type, as the first layer reads integers');
    if (type === 'f32') refuseAny(key, layer, ['scale', 'beforeBias', 'dequantise'], 'on floats');
    else if (!layer.scale) refuse(key, 'needs a "scale": the integer that stands for a weight of 1');
    const wide = Math.min(LARGEST[type], Math.max(LARGEST.i8, Math.round(FLOAT_LIMIT * scale)));
    const { limit = type === 'f32' ? FLOAT_LIMIT : number === 0 ? LARGEST.i8 : wide } = layer;
    if (number === 0 && limit > LARGEST.i8)
      refuse(`${key}.limit`, `is ${limit}, but past 127 the first layer's products overflow 16 bits`);
    if (number === 0 && scale > 8 * LARGEST.i8)
      refuse(`${key}.scale`, `is ${scale}, so that even a weight of 1/8 overflows the first layer's limit of 127`);
    const axes = [
      axis('bucket', this.buckets),
      axis('output', width),
      axis('input', inputs, 32 * Math.ceil(inputs / 32)),
    ];
    return makeTensor(key, { name: `l${number + 1}w`, axes, type, scale, limit });
  }

  /** `sumScale` is that of the sum which the bias joins. */
  private biases(
    key: string,
    layer: LayerDescription,
    number: number,
    bias: BiasDescription,
    sumScale: number,
  ): Tensor {
    const { type = layer.type === 'i8' ? 'i32' : layer.type, multiply = 1, divide = 1 } = bias;
    if (layer.type === 'f32' && type !== 'f32') refuse(key, 'must be f32, as the weights are');
    if (type === 'f32') refuseAny(key, bias, ['scale', 'multiply', 'divide'], 'on floats');
    const { scale = type === 'f32' ? 1 : (sumScale * divide) / multiply } = bias;
    if (type !== 'f32') checkScale(`${key}.scale`, (scale * multiply) / divide, sumScale);
    const {
      limit = type === 'f32' ? 4 * FLOAT_LIMIT : Math.min(LARGEST[type], Math.max(2 ** 21, Math.round(4 * scale))),
    } = bias;
    const axes = [axis('bucket', this.buckets), axis('output', layer.width)];
    return makeTensor(key, { name: `l${number + 1}b`, axes, type, scale, limit });
  }

  private dense(key: string, layer: LayerDescription, number: number, x: Signal, isLast: boolean): Signal {
    if (x.isFloat && layer.type !== 'f32') refuse(`${key}.type`, 'must be f32, as the layer reads floats');
    const { divide: sumDivide = 1, shift: sumShift = 0 } = layer.beforeBias ?? {};
    const bias = typeof layer.bias === 'string' ? { type: layer.bias } : (layer.bias ?? {});
    const { multiply: biasMultiply = 1, divide: biasDivide = 1 } = bias;
    const weights = this.weights(key, layer, number, x.size);
    const sumScale = (x.scale * weights.scale) / sumDivide / 2 ** sumShift;
    const biases = this.biases(`${key}.bias`, layer, number, bias, sumScale);
    const isFloat = biases.type === 'f32';
    const { dequantise = sumScale } = layer;
    checkScale(`${key}.dequantise`, dequantise, sumScale);

    const worst = x.size * x.reach * weights.limit + (biases.limit * biasMultiply) / biasDivide;
    const hasHeadroom = (isLast || x.reach === Infinity) && HEADROOM * x.scale * weights.scale <= LARGEST.i32;
    if (!x.isFloat && worst > LARGEST.i32 && !hasHeadroom)
      refuse(
        key,
        `can overflow its 32-bit sum, in which 1 is ${shortNumber(x.scale * weights.scale)}: ${x.size} inputs meet weights of up to ${weights.limit}; lower a scale or the "limit"`,
      );

    this.tensors.push(weights, biases);
    const { paddedSize: paddedInputs } = weights.axes[2];
    this.layers.push({
      inputs: x.size,
      paddedInputs,
      outputs: layer.width,
      weightScale: weights.scale,
      biasScale: biases.scale,
    });
    const sumFactor = isFloat ? Math.fround(1 / dequantise) : 1;
    const sums = this.list.push(
      { kind: 'dense', from: x.at, layer: number, sumDivide, sumShift, sumFactor, biasMultiply, biasDivide },
      { size: layer.width, isFloat, scale: (biases.scale * biasMultiply) / biasDivide, reach: Infinity },
    );
    return layer.dequantise ? this.list.toFloat(sums, layer.dequantise) : sums;
  }
}

export function layersOf(description: NetDescription, buckets: number): Layers {
  const builder = new LayerBuilder(description, buckets);
  const { list, layers, tensors } = builder;
  const x = builder.accumulator();
  const output = builder.output(description.layers.map((layer, number) => builder.layer(layer, number, x)).at(-1)!);
  const { psqt } = description.inputs;
  if (!psqt) return { operations: list.operations, layers, tensors };
  if (psqt === true && output.isFloat) refuse('inputs.psqt', 'needs a "scale", as the output is a float');
  const scale = psqt === true ? output.scale : psqt.scale;
  const sum = list.push({ kind: 'psqt' }, { size: 1, isFloat: false, scale, reach: Infinity });
  list.add('inputs.psqt', output, output.isFloat ? list.toFloat(sum) : sum);
  return { operations: list.operations, layers, tensors, psqtScale: scale };
}
