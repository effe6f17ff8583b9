// A net is described once, as calls to `Layers`. Its weights, its training and its ONNX file each follow from running
// that description with another kind of value.
import { IgnError } from '@ign-train/base';

/** Each value holds a row of numbers for each position. The name of a layer names its weights. */
export interface Layers<Value> {
  dense(name: string, input: Value, units: number): Value;
  /** Takes its input as planes of 8×8 squares, and gives `channels` of them. `size` is odd. */
  conv(name: string, input: Value, channels: number, size: number): Value;
  relu(input: Value): Value;
  add(first: Value, second: Value): Value;
}

export interface Heads<Value> {
  /** 12 planes: a score for each type of piece leaving each square, then one for its arriving there. */
  moves: Value;
  /** One number, before the hyperbolic tangent. */
  value: Value;
}

export interface ZeroArchitecture {
  /** Begins with `zero-`. */
  name: string;
  build<Value>(layers: Layers<Value>, board: Value): Heads<Value>;
}

const [MIN_WIDTH, DEFAULT_WIDTH, MAX_WIDTH] = [8, 256, 4096];

function perceptron(width: number): ZeroArchitecture {
  return {
    name: width === DEFAULT_WIDTH ? 'zero' : `zero-${width}`,
    build({ dense, conv, relu, add }, board) {
      const hidden = relu(dense('hidden', board, width));
      const judgement = relu(dense('judgement', hidden, 32));
      // The two shortcuts carry what is plain to see: what a capture takes, and what each piece is worth.
      return {
        moves: add(dense('moves', hidden, 768), conv('captures', board, 12, 1)),
        value: add(dense('value', judgement, 1), dense('material', board, 1)),
      };
    },
  };
}

const defined = new Map<string, ZeroArchitecture>();

export function findArchitecture(name: string): ZeroArchitecture | undefined {
  const [isPerceptron, digits = DEFAULT_WIDTH] = /^zero(?:-(\d+))?$/i.exec(name) ?? [];
  const width = Number(digits);
  return isPerceptron && width >= MIN_WIDTH && width <= MAX_WIDTH ? perceptron(width) : defined.get(name);
}

export function architectureOf(name: string): ZeroArchitecture {
  const found = findArchitecture(name);
  if (found) return found;
  const choices = `zero, zero-WIDTH with a width from ${MIN_WIDTH} to ${MAX_WIDTH}, or one that defineZeroNet was given`;
  throw new IgnError('BAD_ARCHITECTURE', `unknown architecture "${name}": expected ${choices}`);
}

/** Makes an architecture known to the rest of the process. Its ONNX files play without it. */
export function defineZeroNet(architecture: ZeroArchitecture): void {
  const { name } = architecture;
  if (!/^zero-[a-z][a-z0-9-]*$/.test(name) || defined.has(name))
    throw new IgnError('BAD_ARCHITECTURE', `"${name}" is taken, or is not a lower-case name such as zero-tower`);
  defined.set(name, architecture);
}
