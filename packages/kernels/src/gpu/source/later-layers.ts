// The dense layers within the head, and the sums of their gradients. A float sum keeps the order of its terms, so each is
// one thread's work.
import type { Layer, Net } from './net.js';
import { each, times, type Operand, type Passes } from './operations.js';
import type { RoundedLayer } from './round.js';
import { ceilDivide, doubleLiteral, floatLiteral, stage, type Stage } from './stage.js';
import { unitsOf } from './units.js';

interface Product {
  isFloat: boolean;
  /** Where the weights begin, as [term][result], and the words in each of their rows. */
  weights: number;
  pitch: number;
  terms: number;
  results: number;
  /** C for the start of result `at`, for term `term`, and for what to do with `sum`. */
  start: string;
  factor: string;
  finish: string;
}

/** A thread takes four results, so that one load brings their weights. */
function product({ isFloat, weights, pitch, terms, results, start, factor, finish }: Product): string {
  const type = isFloat ? 'float' : 'int';
  const added = isFloat ? 'sums[j] + asFloat(w[j]) * factor' : 'wrappingAdd(sums[j], wrappingMultiply(w[j], factor))';
  return `
    for (int first = 4 * team; first < ${results}; first += 4 * TEAMS) {
      ${type} sums[4];
      UNROLL for (int j = 0; j < 4; j++) { const int at = first + j; sums[j] = ${start}; }
      UNROLL_BY(8) for (int term = 0; term < ${terms}; term++) {
        const ${type} factor = ${factor};
        int w[4];
        spreadInts(w, *(GLOBAL int4*)(weights + ${weights} + term * ${pitch} + first));
        UNROLL for (int j = 0; j < 4; j++) sums[j] = ${added};
      }
      UNROLL for (int j = 0; j < 4; j++) {
        const int at = first + j;
        const ${type} sum = sums[j];
        if (at < ${results}) { ${finish} }
      }
    }`;
}

/** The output of an integer layer, from its `sum`. */
function withBias({ sumDivide, sumShift, sumFactor, givesFloats }: Layer, sum: string, bias: string): string {
  const scaled = `(${sumDivide === 1 ? sum : `rescaled(${sum}, 1.0, ${doubleLiteral(sumDivide)})`} >> ${sumShift})`;
  return givesFloats
    ? `(float)${scaled} * ${floatLiteral(sumFactor)} + asFloat(${bias})`
    : `wrappingAdd(${scaled}, ${bias})`;
}

function takeDeltas({ arithmetic, deltaScale, nudge }: Layer, y: Operand): string {
  const delta = times(y.gradient(), deltaScale);
  const rounded = `(float)roundWithin(${delta} + ${floatLiteral(nudge)}, 32767.0f)`;
  return each(y.size, y.setGradient(arithmetic === 'bytes' ? rounded : delta));
}

/** Other kernels take its products. Its sums already lie where its outputs go. */
export function firstLayerPasses(layer: Layer, place: RoundedLayer, y: Operand): Passes {
  return {
    forward: [each(y.size, y.set(withBias(layer, y.bits(), `weights[${place.biases} + i]`)))],
    backward: [takeDeltas(layer, y)],
  };
}

export function laterLayerPasses(layer: Layer, place: RoundedLayer, x: Operand, y: Operand): Passes {
  const takesFloats = layer.arithmetic === 'floats';
  const isBytes = layer.arithmetic === 'bytes';
  const bias = `weights[${place.biases} + at]`;
  const forward = product({
    isFloat: takesFloats,
    weights: place.forward,
    pitch: place.outputs,
    terms: x.size,
    results: y.size,
    start: takesFloats ? `asFloat(${bias})` : '0',
    factor: x.value('term'),
    finish: y.set(takesFloats ? 'sum' : withBias(layer, 'sum', bias), 'at'),
  });
  const backward = product({
    isFloat: !isBytes,
    weights: place.backward,
    pitch: layer.inputs,
    terms: y.size,
    results: x.size,
    start: '0',
    factor: `${isBytes ? '(int)' : ''}${y.gradient('term')}`,
    finish: x.addGradient(`(float)sum * ${floatLiteral(layer.inputFactor)}`, 'at'),
  });
  return { forward: [forward], backward: [takeDeltas(layer, y), backward] };
}

const ARITHMETICS = ['bytes', 'words', 'floats'];
const ONES = -1;

/** Each is up to 32 inputs by 32 outputs of a layer. A bias is a weight whose input is 1. */
function tilesOf({ plan, layers, sizes }: Net): Record<string, number>[] {
  const { firstOf, count } = unitsOf(plan);
  const starts = (size: number): number[] =>
    Array.from({ length: ceilDivide(size, sizes.chunk) }, (_, i) => i * sizes.chunk);
  return plan.operations.flatMap((operation, number) => {
    if (operation.kind !== 'dense') return [];
    const { weights, biases, inputs, outputs, arithmetic } = layers[operation.layer];
    const inputSize = number ? plan.operations[operation.from].size : 0;
    return starts(outputs).flatMap((output) => {
      const common = {
        firstDelta: count + firstOf[number] + output,
        outputCount: Math.min(sizes.chunk, outputs - output),
        arithmetic: ARITHMETICS.indexOf(arithmetic),
      };
      const weightTiles = starts(inputSize).map((input) => ({
        ...common,
        firstInput: firstOf[operation.from] + input,
        inputCount: Math.min(sizes.chunk, inputSize - input),
        sumsAt: weights.sumsAt + output * inputs + input,
        pitch: inputs,
      }));
      return [...weightTiles, { ...common, firstInput: ONES, inputCount: 1, sumsAt: biases.sumsAt + output, pitch: 1 }];
    });
  });
}

/** A block takes a tile through a group. A lane is an input here, and a team has four outputs. */
export function laterWeightSumsStage(net: Net): Stage {
  const { memory, sizes } = net;
  memory.array('groupSums', 'float', sizes.groups * net.groupSums);
  const tiles = tilesOf(net);
  const body = `
    LOCAL int x[CHUNK][CHUNK + 1], deltas[CHUNK][CHUNK];
    const int group = block / ${tiles.length}, lane = thread % CHUNK, firstOwn = thread / CHUNK * 4;
    if (chunkSizes[group * GROUP / CHUNK] == 0) return;
    ${memory.records(tiles, `block % ${tiles.length}`)}
    const bool isBytes = arithmetic == ${ARITHMETICS.indexOf('bytes')};
    const bool takesFloats = arithmetic == ${ARITHMETICS.indexOf('floats')} && firstInput != ${ONES};
    int wholeSums[4] = {0, 0, 0, 0};
    float sums[4] = {0.0f, 0.0f, 0.0f, 0.0f};
    for (int chunk = group * GROUP / CHUNK; chunk < (group + 1) * GROUP / CHUNK; chunk++) {
      UNROLL for (int j = 0; j < 4; j++) {
        const int own = firstOwn + j;
        const int input = firstInput != ${ONES} && own < inputCount ? units[unitAt(chunk, firstInput + own, lane)] : 1;
        const int delta = own < outputCount ? units[unitAt(chunk, firstDelta + own, lane)] : 0;
        x[own][lane] = isBytes || takesFloats ? input : asInt((float)input);
        deltas[own][lane] = isBytes ? (int)asFloat(delta) : delta;
      }
      BARRIER;
      const int size = firstOwn < outputCount ? chunkSizes[chunk] : 0;
      if (isBytes) {
        UNROLL_BY(4) for (int p = 0; p < size; p++) {
          UNROLL for (int j = 0; j < 4; j++) wholeSums[j] += deltas[firstOwn + j][p] * x[lane][p];
        }
      } else {
        UNROLL_BY(4) for (int p = 0; p < size; p++) {
          UNROLL for (int j = 0; j < 4; j++) sums[j] += asFloat(deltas[firstOwn + j][p]) * asFloat(x[lane][p]);
        }
      }
      BARRIER;
    }
    UNROLL for (int j = 0; j < 4; j++) {
      if (lane < inputCount && firstOwn + j < outputCount)
        groupSums[group * ${net.groupSums} + sumsAt + (firstOwn + j) * pitch + lane] = isBytes ? (float)wholeSums[j] : sums[j];
    }`;
  return stage('laterWeightSums', 'learn', { blocks: sizes.groups * tiles.length, body });
}
