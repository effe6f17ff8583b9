// An architecture's forward and backward passes in TensorFlow.js.
import type { Tensor, Tensor4D } from '@tensorflow/tfjs';
import { PIECES } from '../encoding.js';
import type { Architecture, Heads, PresetLayers } from '../net/architecture.js';
import { shapesOf, type Weights, type WeightShape } from '../net/weights.js';
import type { TensorFlow } from './tensorflow.js';

const read = (tensor: Tensor): Float32Array => tensor.dataSync<'float32'>();

export class Passes {
  private readonly shapes: [string, WeightShape][];

  constructor(
    private readonly library: TensorFlow,
    private readonly architecture: Architecture,
  ) {
    this.shapes = Object.entries(shapesOf(architecture)).filter(([name]) => /\.(weight|bias)$/.test(name));
  }

  forward(weights: Weights, inputs: Float32Array): Heads<Float32Array> {
    return this.tidily(() => {
      const { moves, value } = this.build(this.tensorsOf(weights), inputs);
      return { moves: read(moves), value: read(value) };
    });
  }

  /** The gradient of each layer's weights, from that of the outputs. */
  backward(
    weights: Weights,
    inputs: Float32Array,
    slopesOf: (outputs: Heads<Float32Array>) => Heads<Float32Array>,
  ): Weights {
    const { tf } = this.library;
    const loss = tf.customGrad((...heads) => {
      const [moves, value] = heads as Tensor[];
      const slopes = slopesOf({ moves: read(moves), value: read(value) });
      const gradFunc = (): Tensor[] => [tf.tensor(slopes.moves, moves.shape), tf.tensor(slopes.value, value.shape)];
      return { value: tf.scalar(0), gradFunc };
    });
    return this.tidily(() => {
      const gradients = tf.grads((...tensors) => {
        const { moves, value } = this.build(tensors, inputs);
        return loss(moves, value);
      })(this.tensorsOf(weights));
      return Object.fromEntries(this.shapes.map(([name], i) => [name, read(gradients[i])]));
    });
  }

  /** `tf.tidy` looks for tensors in what it is given back, and would visit every number of these arrays. */
  private tidily<Result>(work: () => Result): Result {
    let result: Result;
    this.library.tf.tidy(() => void (result = work()));
    return result!;
  }

  private tensorsOf(weights: Weights): Tensor[] {
    return this.shapes.map(([name, { shape }]) => this.library.tf.tensor(weights[name], shape));
  }

  private build(tensors: Tensor[], inputs: Float32Array): Heads<Tensor> {
    const { tf } = this.library;
    const weight = (name: string): Tensor => tensors[this.shapes.findIndex(([other]) => other === name)];
    const { encoding = PIECES } = this.architecture;
    const size = inputs.length / encoding.size;
    const layers: PresetLayers<Tensor> = {
      dense: (name, input) => tf.add(tf.matMul(input, weight(`${name}.weight`)), weight(`${name}.bias`)),
      conv: (name, input, channels) => {
        const squares = tf.reshape(tf.transpose(tf.reshape(input, [size, -1, 64]), [0, 2, 1]), [size, 8, 8, -1]);
        const sums = this.convolve(
          squares as Tensor4D,
          tf.transpose(weight(`${name}.weight`), [2, 3, 1, 0]) as Tensor4D,
        );
        const biased = tf.add(tf.reshape(sums, [size, 64, channels]), weight(`${name}.bias`));
        return tf.reshape(tf.transpose(biased, [0, 2, 1]), [size, -1]);
      },
      relu: (input) => tf.relu(input),
      add: (first, second) => tf.add(first, second),
      slice: (input, start, end) => tf.slice(input, [0, start], [size, end - start]),
      scale: (input, factor) => tf.mul(input, factor),
    };
    return this.architecture.build(layers, tf.tensor(inputs, [size, encoding.size]));
  }

  /** WebAssembly lacks a convolution's gradient, so there it is a product with the shifted boards side by side. */
  private convolve(squares: Tensor4D, filter: Tensor4D): Tensor {
    const { tf, backend } = this.library;
    const [size, , inputs, outputs] = filter.shape;
    if (size > 1 && backend === 'tfjs-node') return tf.conv2d(squares, filter, 1, 'same');
    const margin: [number, number] = [size >> 1, size >> 1];
    const padded = size > 1 && tf.pad(squares, [[0, 0], margin, margin, [0, 0]]);
    const shifted = (shift: number): Tensor =>
      padded ? tf.slice(padded, [0, Math.floor(shift / size), shift % size, 0], [-1, 8, 8, -1]) : squares;
    const patches = tf.concat(
      Array.from({ length: size * size }, (_, shift) => shifted(shift)),
      3,
    );
    return tf.matMul(tf.reshape(patches, [-1, size * size * inputs]), tf.reshape(filter, [-1, outputs]));
  }
}
