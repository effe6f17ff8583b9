// Adds up each view's rows, and applies the activation.
import { eachEntry } from './arithmetic.js';
import { overTiles, tileVariants } from './column-tiles.js';
import type { Net } from './net.js';
import { wideRowCount } from './round.js';
import { threads, together, type Job, type Stage } from './stage.js';

const PIECE_LIST = ['viewLists + view * VIEW_ROWS', 'counts.x'] as const;
const RELATION_LIST = ['viewLists + view * VIEW_ROWS + MAX_PIECES', 'counts.y'] as const;

/** The buffer of the first dense layer's inputs, as [place][digit][input]. Some layers read the clipped values. */
export function inputBuffer({ plan: { activation }, sizes }: Net): string {
  return activation.isFused || (activation.kind === 'clipped' && sizes.digits === 1) ? 'clippedSums' : 'inputDigits';
}

const ADD_BYTE_ROWS = `
  uint partial[4] = {0, 0, 0, 0};
  ${eachEntry(...RELATION_LIST, 'addByteOctet(partial, byteRows[(entry - PIECE_ROWS) * OCTETS + octet]);')}
  int whole[8];
  finishByteSums(whole, partial, counts.y);
  UNROLL for (int k = 0; k < 8; k++) sums[k] += (uint)whole[k];`;

function storeInputs({ plan: { activation }, sizes }: Net): string {
  const { kind, productShift, productMax, bits } = activation;
  const words = kind === 'pairwise' ? 1 : 2;
  const partner = kind === 'pairwise' ? 'clipped[k + 4]' : 'clipped[k]';
  const input = kind === 'clipped' ? 'clipped[k]' : `min(${productMax}, clipped[k] * ${partner} >> ${productShift})`;
  const digits = Array.from({ length: sizes.digits }, (_, digit) => {
    const above = bits - sizes.digitBits * digit;
    const shift = Math.max(0, above - sizes.digitBits);
    const of = (k: number): string => `(x[4 * word + ${k}] & ${(1 << above) - 1}) >> ${shift}`;
    return `to[${digit} * INPUT_WORDS + word * OCTETS] = packBytes(${[0, 1, 2, 3].map(of).join(', ')});`;
  });
  return `
    int x[8];
    UNROLL for (int k = 0; k < ${4 * words}; k++) x[k] = ${input};
    GLOBAL int* to = inputDigits + view / 2 * DIGITS * INPUT_WORDS + view % 2 * (INPUT_WORDS / 2) + octet;
    UNROLL for (int word = 0; word < ${words}; word++) { ${digits.join('\n')} }`;
}

function sumPsqt({ memory, sizes, plan }: Net): Job {
  memory.array('viewPsqt', 'int', 2 * sizes.places);
  const add = 'sum += (uint)psqtRows[entry * OUTPUT_BUCKETS + bucket];';
  const body = `
    const int view = id, bucket = chunkBuckets[view / 2 / CHUNK];
    const int2 counts = viewCounts[view];
    uint sum = 0;
    ${eachEntry(...PIECE_LIST, add)}
    ${plan.relations.length ? eachEntry(...RELATION_LIST, add) : ''}
    viewPsqt[view] = (int)sum;`;
  return threads(2 * sizes.places, body);
}

export function accumulateStage(net: Net): Stage {
  const { memory, sizes, plan } = net;
  const { shift, ceiling } = plan.activation;
  const hasDigits = inputBuffer(net) === 'inputDigits';
  // A byte for each column of each view.
  memory.array('clippedSums', 'int', (2 * sizes.places * sizes.width) / 4);
  if (hasDigits) memory.array('inputDigits', 'int', sizes.places * sizes.digits * sizes.inputWords);
  const addWide = 'addOctet(sums, wideRows[entry * OCTETS + octet]);';
  const addRelations = net.hasByteRows ? ADD_BYTE_ROWS : eachEntry(...RELATION_LIST, addWide);
  const body = `
    const int view = item;
    if (view / 2 % CHUNK >= chunkSizes[view / 2 / CHUNK]) continue;
    const int2 counts = viewCounts[view];
    uint sums[8] = {0, 0, 0, 0, 0, 0, 0, 0};
    addOctet(sums, wideRows[${wideRowCount(net)} * OCTETS + octet]);
    ${eachEntry(...PIECE_LIST, addWide)}
    ${plan.relations.length ? addRelations : ''}
    int clipped[8];
    UNROLL for (int k = 0; k < 8; k++) clipped[k] = bounded((int)(sums[k] << 16) >> ${16 + shift}, 0, ${ceiling});
    clippedSums[2 * view * OCTETS + octet] = packBytes(clipped[0], clipped[1], clipped[2], clipped[3]);
    clippedSums[(2 * view + 1) * OCTETS + octet] = packBytes(clipped[4], clipped[5], clipped[6], clipped[7]);
    ${hasDigits ? storeInputs(net) : ''}`;
  const psqt = plan.hasPsqt && sumPsqt(net);
  const views = 2 * sizes.places;
  const variants = tileVariants(sizes, (width) => together(psqt, overTiles(sizes, width, `${views}`, views, body)));
  return { name: 'accumulate', phase: 'forward', variants };
}
