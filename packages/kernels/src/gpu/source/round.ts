// Rounds the weights that this step reads, into the layouts that its kernels want.
import { pointerTo } from './memory.js';
import { byTable, type Bucketed, type Layer, type Net, type Table } from './net.js';
import { TOUCHED_COUNT } from './row-lists.js';
import { doubleLiteral, items, roundUp, stage, threads, together, type Job, type Stage } from './stage.js';
import { chooseShifts } from './view-gradients.js';

const LARGEST_DENSE = '1073741824.0f';

/** `wideRows` has the rows of 16 bits, and after them the bias. */
export const wideRowCount = ({ hasByteRows, sizes }: Net): number => (hasByteRows ? sizes.pieceRows : sizes.rows);

function foldPieces({ own, shared, base }: Table): string {
  const add = (from: string): string => `
    loadOctet(more, ${from});
    UNROLL for (int k = 0; k < 8; k++) values[k] += more[k];`;
  return `
    float more[8];
    const float missed = ${pointerTo(own.pending!)}[row];
    UNROLL for (int k = 0; k < 8; k++) values[k] *= missed;
    ${shared ? add(`${pointerTo(shared.values)} + octetAt(touched.w, octet)`) : ''}
    ${base ? add(`${pointerTo(base)} + octetAt(row, octet)`) : ''}
    UNROLL for (int k = 0; k < 8; k++) rounded[k] = roundWithin(values[k], 32767.0f);
    wideRows[row * OCTETS + octet] = packOctet(rounded);`;
}

const WIDE_RELATION = `
  UNROLL for (int k = 0; k < 8; k++) rounded[k] = nearestInt(within(values[k], -32768.0f, 32767.0f));
  wideRows[row * OCTETS + octet] = packOctet(rounded);`;

const BYTE_RELATION = `
  UNROLL for (int k = 0; k < 8; k++) rounded[k] = nearestInt(within(values[k], -128.0f, 127.0f));
  byteRows[(row - PIECE_ROWS) * OCTETS + octet] = packByteOctet(rounded);`;

function roundRows(net: Net): Job[] {
  const { memory, sizes, hasByteRows } = net;
  memory.array('wideRows', 'int4', (wideRowCount(net) + 1) * sizes.octets);
  if (hasByteRows) memory.array('byteRows', 'int2', (sizes.rows - sizes.pieceRows) * sizes.octets);
  const roundTable = (table: Table): string => `
    loadOctetOnce(values, ${pointerTo(table.own.values)} + octetAt(own, octet));
    ${table.own.pending ? foldPieces(table) : hasByteRows ? BYTE_RELATION : WIDE_RELATION}`;
  const bias = `
    float values[8];
    int rounded[8];
    loadOctet(values, ${pointerTo(net.bias.values)} + octetAt(0, id));
    UNROLL for (int k = 0; k < 8; k++) rounded[k] = roundWithin(values[k], 4e6f);
    wideRows[${wideRowCount(net)} * OCTETS + id] = packOctet(rounded);`;
  const rows = `
    const int4 touched = touchedRows[item / OCTETS];
    const int row = touched.x, octet = item % OCTETS;
    float values[8];
    int rounded[8];
    ${byTable(net.tables, roundTable)}`;
  return [threads(sizes.octets, bias), items(`${TOUCHED_COUNT} * OCTETS`, sizes.mostTouched * sizes.octets, rows)];
}

function roundPsqt({ memory, sizes, psqtTables }: Net): Job {
  memory.array('psqtRows', 'int', sizes.rows * sizes.outputBuckets);
  const fold = ({ own, shared, base }: Table): string => `
    value = ${pointerTo(own.values)}[own * OUTPUT_BUCKETS + bucket];
    ${own.pending ? `value *= ${pointerTo(own.pending)}[row];` : ''}
    ${shared ? `value += ${pointerTo(shared.values)}[touched.w * OUTPUT_BUCKETS + bucket];` : ''}
    ${base ? `value += ${pointerTo(base)}[row * OUTPUT_BUCKETS + bucket];` : ''}`;
  const body = `
    const int4 touched = touchedRows[item / OUTPUT_BUCKETS];
    const int row = touched.x, bucket = item % OUTPUT_BUCKETS;
    float value = 0.0f;
    ${byTable(psqtTables, fold)}
    psqtRows[row * OUTPUT_BUCKETS + bucket] = roundWithin(value, 4e6f);`;
  return items(`${TOUCHED_COUNT} * OUTPUT_BUCKETS`, sizes.mostTouched * sizes.outputBuckets, body);
}

/** Value number `at` of `bucket`. */
function folded({ size, own, shared }: Bucketed, at: string): string {
  const value = `${pointerTo(own.values)}[bucket * ${size} + ${at}]`;
  return shared ? `(${value} + ${pointerTo(shared.values)}[${at}])` : value;
}

const asByte = (value: string): string => `nearestInt(within(${value}, -128.0f, 127.0f))`;

/** A thread takes four inputs by four outputs. A word has four inputs on the way forward, and four outputs back. */
function roundFirstLayer({ memory, sizes, layers }: Net): Job {
  const words = sizes.outputBuckets * sizes.paddedOutputs * sizes.inputWords;
  memory.array('forwardWeights', 'int', words);
  memory.array('backwardWeights', 'int4', words / 4);
  const body = `
    const int word = id % INPUT_WORDS, firstRow = 4 * (id / INPUT_WORDS), bucket = firstRow / PADDED_OUTPUTS;
    int byInput[4] = {0, 0, 0, 0};
    UNROLL for (int j = 0; j < 4; j++) {
      const int output = firstRow % PADDED_OUTPUTS + j;
      if (output >= OUTPUTS) continue;
      int rounded[4];
      UNROLL for (int k = 0; k < 4; k++) {
        rounded[k] = ${asByte(folded(layers[0].weights, 'output * INPUTS + 4 * word + k'))};
        byInput[k] |= (int)(((uint)rounded[k] & 255u) << 8 * j);
      }
      forwardWeights[(firstRow + j) * INPUT_WORDS + word] = packBytes(rounded[0], rounded[1], rounded[2], rounded[3]);
    }
    backwardWeights[id] = joinInts(byInput);`;
  return threads(words / 4, body);
}

/** Where a layer's words lie within one bucket's part of `laterWeights`. */
export interface RoundedLayer {
  /** Rounded up to a multiple of 4. */
  outputs: number;
  biases: number;
  /** [input][output] and [output][input]. The first layer has neither. */
  forward: number;
  backward: number;
}

export function roundedLayers({ layers }: Net): { places: RoundedLayer[]; bucketWords: number } {
  let bucketWords = 0;
  const take = (words: number): number => (bucketWords += words) - words;
  const places = layers.map((layer, number) => {
    const outputs = roundUp(layer.outputs, 4);
    const weights = number ? outputs * layer.inputs : 0;
    return { outputs, biases: take(outputs), forward: take(weights), backward: take(weights) };
  });
  return { places, bucketWords };
}

function roundedBias({ biases, givesFloats, biasMultiply, biasDivide }: Layer): string {
  if (givesFloats) return `asInt(${folded(biases, 'at')})`;
  const whole = `roundWithin(${folded(biases, 'at')}, ${LARGEST_DENSE})`;
  return biasMultiply === biasDivide
    ? whole
    : `rescaled(${whole}, ${doubleLiteral(biasMultiply)}, ${doubleLiteral(biasDivide)})`;
}

function roundLaterLayers(net: Net): Job[] {
  const { memory, sizes, layers } = net;
  const { places, bucketWords } = roundedLayers(net);
  memory.array('laterWeights', 'int', sizes.outputBuckets * bucketWords);
  const each = ({ size }: Bucketed, body: string): Job =>
    threads(
      sizes.outputBuckets * size,
      `const int bucket = id / ${size}, at = id % ${size};
      GLOBAL int* to = laterWeights + bucket * ${bucketWords};
      ${body}`,
    );
  return layers.flatMap((layer, number) => {
    const { outputs, biases, forward, backward } = places[number];
    const biasJob = each(layer.biases, `to[${biases} + at] = ${roundedBias(layer)};`);
    if (number === 0) return [biasJob];
    const value = folded(layer.weights, 'at');
    const rounded = {
      floats: `asInt(${value})`,
      words: `roundWithin(${value}, ${LARGEST_DENSE})`,
      bytes: asByte(value),
    };
    const weights = `
      const int weight = ${rounded[layer.arithmetic]};
      to[${forward} + at % ${layer.inputs} * ${outputs} + at / ${layer.inputs}] = weight;
      to[${backward} + at] = ${layer.arithmetic === 'words' ? 'asInt((float)weight)' : 'weight'};`;
    return [biasJob, each(layer.weights, weights)];
  });
}

export function roundStage(net: Net): Stage {
  const psqt = net.plan.hasPsqt && roundPsqt(net);
  return stage(
    'roundWeights',
    'forward',
    together(...roundLaterLayers(net), roundFirstLayer(net), psqt, chooseShifts(net), ...roundRows(net)),
  );
}
