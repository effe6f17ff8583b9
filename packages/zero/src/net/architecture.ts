// A net is described once, as calls to `Layers`. Its weights, its training and its ONNX file each follow from running
// that description with another kind of value.
import { IgnError } from '@ign-train/base';
import { INPUTS, type Encoding } from '../encoding.js';
import { FACTS, RELATIONS } from '../relations.js';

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

/** The presets have two more kinds of layer. */
export interface PresetLayers<Value> extends Layers<Value> {
  slice(input: Value, start: number, end: number): Value;
  scale(input: Value, factor: number): Value;
}

export interface Architecture {
  name: string;
  /** Default: the pieces alone. */
  encoding?: Encoding;
  /** Its `value` is three logits: of a win, a draw and a loss. */
  hasWdl?: boolean;
  build<Value>(layers: PresetLayers<Value>, board: Value): Heads<Value>;
}

const MIN_WIDTH = 8;
const DEFAULT_WIDTH = 256;
const MAX_WIDTH = 4096;
/** Narrower, which pays for its other inputs. */
const DEFAULT_WDL_WIDTH = 160;
/** Adam moves all weights at one pace. Those that every square shares have far to go and much data, so they get a lever. */
const SHARED_GAIN = 4;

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

function wdlPerceptron(width: number): Architecture {
  return {
    name: width === DEFAULT_WDL_WIDTH ? 'zero-wdl' : `zero-wdl-${width}`,
    encoding: RELATIONS,
    hasWdl: true,
    build({ dense, conv, relu, add, slice, scale }, inputs) {
      const pieces = slice(inputs, 0, INPUTS);
      const facts = slice(inputs, FACTS, RELATIONS.size);
      // What stands on a square to be taken, and who attacks it. One small table serves all squares.
      const squares = slice(inputs, INPUTS / 2, FACTS);
      const hidden = relu(add(dense('hidden', pieces, width), dense('facts', facts, width)));
      const judgement = relu(add(dense('judgement', hidden, 32), dense('balance', facts, 32)));
      return {
        moves: add(dense('moves', hidden, 768), scale(conv('tactics', squares, 12, 1), SHARED_GAIN)),
        value: add(dense('value', judgement, 3), scale(dense('material', facts, 3), SHARED_GAIN)),
      };
    },
  };
}

const defined = new Map<string, ZeroArchitecture>();

function findPreset(name: string): Architecture | undefined {
  const [isPreset, wdl, digits] = /^zero(-wdl)?(?:-(\d+))?$/i.exec(name) ?? [];
  const width = Number(digits ?? (wdl ? DEFAULT_WDL_WIDTH : DEFAULT_WIDTH));
  return isPreset && width >= MIN_WIDTH && width <= MAX_WIDTH ? (wdl ? wdlPerceptron : perceptron)(width) : undefined;
}

/** A program's own net comes first, so that a new preset cannot take its name. */
export function architectureOf(name: string): Architecture {
  const found = defined.get(name) ?? findPreset(name);
  if (found) return found;
  const widths = `zero-WIDTH or zero-wdl-WIDTH with a width from ${MIN_WIDTH} to ${MAX_WIDTH}`;
  const choices = `zero, zero-wdl, ${widths}, or one that defineZeroNet was given`;
  throw new IgnError('BAD_ARCHITECTURE', `unknown architecture "${name}": expected ${choices}`);
}

/** Makes an architecture known to the rest of the process. Its ONNX files play without it. */
export function defineZeroNet(architecture: ZeroArchitecture): void {
  const { name } = architecture;
  if (!/^zero-[a-z][a-z0-9-]*$/.test(name) || defined.has(name))
    throw new IgnError('BAD_ARCHITECTURE', `"${name}" is taken, or is not a lower-case name such as zero-tower`);
  defined.set(name, architecture);
}
