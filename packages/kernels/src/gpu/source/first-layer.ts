// The three products of the first dense layer. They are integer sums, so they may use packed dot products in any order.
import { inputBuffer } from './accumulate.js';
import type { Net } from './net.js';
import { setting } from './settings.js';
import { ceilDivide, variantsOf, type Job, type Stage } from './stage.js';
import { gradientWriter } from './view-gradients.js';

/** The least that OpenCL promises, less a little that some drivers keep. */
const LOCAL_BYTES = 31 << 10;

/** For a layer that takes whole squares into one output. They stand in for the dot products. */
export const SQUARE_FUNCTIONS = `
DEVICE int dotSquares(int x, int weights, int sum) {
  UNROLL for (int k = 0; k < 4; k++)
    sum = wrappingAdd(sum, byteOf(x, k) * byteOf(x, k) * ((int)((uint)weights << (24 - 8 * k)) >> 24));
  return sum;
}
DEVICE int squareTerm(int delta, int x) { return (delta * (x * x >> 1) + 128) >> 8; }
DEVICE int squaresLow(int deltas, int x, int sum) {
  return sum + squareTerm((short)deltas, byteOf(x, 0)) + squareTerm(deltas >> 16, byteOf(x, 1));
}
DEVICE int squaresHigh(int deltas, int x, int sum) { return squaresLow(deltas, x >> 16, sum); }
`;

/** A wide layer needs more registers for its sums. */
const blocksThatFit = (outputs: number): number => (outputs <= 32 ? 4 : outputs <= 64 ? 2 : 1);

/** The delta of a chunk's lane at an output, which is 0 past the last of either. */
const deltaAt = (chunk: string, lane: string, output: string): string =>
  `(${lane} < chunkSizes[${chunk}] && ${output} < OUTPUTS
    ? (int)asFloat(units[unitAt(${chunk}, UNIT_COUNT + ${output}, ${lane})]) : 0)`;

/** Inputs times weights. A block takes a chunk, whose inputs pass through local memory so that each is read once. */
export function firstSumsStage(net: Net): Stage {
  const { isFused, bits } = net.plan.activation;
  const dot = isFused ? 'dotSquares' : 'dotBytes';
  // More loads of weights than these would not fit the registers.
  const columnsAtOnce = Math.max(1, Math.floor(8 / Math.max(2, net.sizes.teamOutputs)));
  const job = (tile: number): Job => ({
    blocks: net.sizes.chunks,
    residentBlocks: blocksThatFit(net.sizes.outputs),
    body: `
      // One more column puts the lanes' rows into different banks.
      LOCAL int4 tile[CHUNK][${tile + 1}];
      if (chunkSizes[block] == 0) return;
      const int lane = thread % CHUNK, firstOutput = thread / CHUNK * TEAM_OUTPUTS, loads = INPUT_WORDS / 4;
      GLOBAL int4* x = (GLOBAL int4*)${inputBuffer(net)} + block * CHUNK * DIGITS * loads;
      GLOBAL int4* weights = (GLOBAL int4*)forwardWeights + (chunkBuckets[block] * PADDED_OUTPUTS + firstOutput) * loads;
      const int tiles = (loads + ${tile - 1}) / ${tile};
      int sums[TEAM_OUTPUTS];
      UNROLL for (int j = 0; j < TEAM_OUTPUTS; j++) sums[j] = 0;
      UNROLL_BY(1) for (int turn = 0; turn < DIGITS * tiles; turn++) {
        const int digit = turn / tiles, first = turn % tiles * ${tile}, count = min(${tile}, loads - first);
        UNROLL for (int part = 0; part < CHUNK * ${tile} / THREADS; part++) {
          const int row = (part * THREADS + thread) / ${tile}, column = thread % ${tile};
          if (column < count) tile[row][column] = x[(row * DIGITS + digit) * loads + first + column];
        }
        BARRIER;
        if (digit > 0 && first == 0) {
          UNROLL for (int j = 0; j < TEAM_OUTPUTS; j++)
            sums[j] = wrappingMultiply(sums[j], 1 << min(DIGIT_BITS, ${bits} - DIGIT_BITS * digit));
        }
        if (firstOutput < OUTPUTS) {
          UNROLL_BY(${columnsAtOnce}) for (int column = 0; column < count; column++) {
            const int4 own = tile[lane][column];
            UNROLL for (int j = 0; j < TEAM_OUTPUTS; j++) {
              const int4 w = weights[j * loads + first + column];
              sums[j] = ${dot}(own.x, w.x, ${dot}(own.y, w.y, ${dot}(own.z, w.z, ${dot}(own.w, w.w, sums[j]))));
            }
          }
        }
        BARRIER;
      }
      UNROLL for (int j = 0; j < TEAM_OUTPUTS; j++)
        if (firstOutput + j < OUTPUTS) units[unitAt(block, firstOutput + j, lane)] = sums[j];`,
  });
  return { name: 'firstSums', phase: 'forward', variants: variantsOf('loads', [32, 16], job) };
}

/** The gradient at column k of an octet, from `sums`, which has one for each of the octet's inputs. */
function columnGradient({ plan: { activation } }: Net): string {
  const { kind, isFused, gradientShift, ceiling } = activation;
  if (isFused) return 'bounded((clipped[k] * sums[p][k] + 4096) >> 13, -32768, 32767)';
  const sum = kind === 'pairwise' ? 'sums[p][k % 4]' : 'sums[p][k]';
  const atInput = `bounded(${sum} >> ${gradientShift}, -32768, 32767)`;
  if (kind === 'clipped') return atInput;
  const factor = kind === 'pairwise' ? 'clipped[k ^ 4]' : 'clipped[k]';
  return `(${atInput} * (${factor} << ${Math.clz32(ceiling) - 17}) + 16384) >> 15`;
}

/** Deltas times weights, and back through the activation. A thread takes one octet of one side for a few positions. */
export function firstGradientsStage(net: Net): Stage {
  const { sizes, plan } = net;
  const { kind, isFused, gradientShift, openBelow } = plan.activation;
  const writer = gradientWriter(net);
  const words = kind === 'pairwise' ? 1 : 2;
  const fours = ceilDivide(sizes.outputs, 4);
  const positions = sizes.chunk / sizes.teams;
  const job = (parts: number): Job => ({
    blocks: parts * sizes.chunks,
    residentBlocks: Math.min(blocksThatFit(sizes.outputs), words === 1 ? 4 : 2),
    body: `
      LOCAL int2 deltas[${fours}][CHUNK];
      const int chunk = block / ${parts}, lane = thread % CHUNK, team = thread / CHUNK, size = chunkSizes[chunk];
      if (size == 0) return;
      for (int four = team; four < ${fours}; four += TEAMS) {
        int own[4];
        UNROLL for (int j = 0; j < 4; j++) own[j] = ${deltaAt('chunk', 'lane', '4 * four + j')};
        deltas[four][lane] = make_int2(packHalves(own[0], own[1]), packHalves(own[2], own[3]));
      }
      BARRIER;
      const int firstPosition = team * ${positions}, start = ${setting.sparsity} + ${isFused ? 0 : (1 << gradientShift) >> 1};
      GLOBAL int4* weights = backwardWeights + chunkBuckets[chunk] * (PADDED_OUTPUTS / 4) * INPUT_WORDS;
      for (int slot = block % ${parts} * CHUNK + lane; slot < 2 * OCTETS && firstPosition < size; slot += ${parts} * CHUNK) {
        const int side = slot / OCTETS, octet = slot % OCTETS, firstView = 2 * (chunk * CHUNK + firstPosition) + side;
        int sums[${positions}][${4 * words}], bytes[${positions}][2];
        UNROLL for (int p = 0; p < ${positions}; p++) {
          UNROLL for (int word = 0; word < 2; word++)
            bytes[p][word] = clippedSums[(2 * (firstView + 2 * p) + word) * OCTETS + octet];
          UNROLL for (int k = 0; k < ${4 * words}; k++) sums[p][k] = start;
        }
        UNROLL_BY(2) for (int four = 0; four < ${fours}; four++) {
          int w[${4 * words}];
          UNROLL for (int word = 0; word < ${words}; word++)
            spreadInts(w + 4 * word, weights[four * INPUT_WORDS + (side * ${words} + word) * OCTETS + octet]);
          UNROLL for (int p = 0; p < ${positions}; p++) {
            const int2 own = deltas[four][firstPosition + p];
            UNROLL for (int k = 0; k < ${4 * words}; k++) sums[p][k] = dotHigh(own.y, w[k], dotLow(own.x, w[k], sums[p][k]));
          }
        }
        ${writer.begin}
        UNROLL for (int p = 0; p < ${positions}; p++) {
          if (firstPosition + p >= size) continue;
          const int view = firstView + 2 * p;
          int clipped[8], passed[8];
          UNROLL for (int k = 0; k < 8; k++) clipped[k] = byteOf(bytes[p][k / 4], k % 4);
          UNROLL for (int k = 0; k < 8; k++) {
            const int gradient = ${columnGradient(net)};
            passed[k] = (uint)(clipped[k] - 1) < ${openBelow - 1}u ? gradient : 0;
          }
          ${writer.store}
        }
        ${writer.end}
      }`,
  });
  const parts = [...new Set([1, Math.min(4, ceilDivide(2 * sizes.octets, sizes.chunk))])];
  return { name: 'firstGradients', phase: 'learn', variants: variantsOf('blocks a chunk', parts, job) };
}

/** Deltas times inputs, over a group. A lane takes four inputs, and a dot product two positions. */
export function firstWeightSumsStage(net: Net): Stage {
  const { sizes, plan, layers } = net;
  const [low, high] = plan.activation.isFused ? ['squaresLow', 'squaresHigh'] : ['dotLow', 'dotHigh'];
  const tiles = ceilDivide(sizes.inputWords, sizes.chunk);
  const job = (pairs: number): Job => ({
    blocks: sizes.groups * tiles,
    residentBlocks: Math.min(blocksThatFit(sizes.outputs), pairs > 32 ? 3 : 4),
    body: `
      LOCAL int2 x[${pairs}][CHUNK];
      LOCAL int deltas[PADDED_OUTPUTS][${pairs}];
      const int group = block / ${tiles}, lane = thread % CHUNK, team = thread / CHUNK;
      const int word = block % ${tiles} * CHUNK + lane, firstOutput = team * TEAM_OUTPUTS;
      if (chunkSizes[group * GROUP / CHUNK] == 0) return;
      int sums[TEAM_OUTPUTS][4];
      UNROLL for (int j = 0; j < 4 * TEAM_OUTPUTS; j++) sums[j / 4][j % 4] = 0;
      for (int first = group * GROUP; first < (group + 1) * GROUP; first += ${2 * pairs}) {
        UNROLL for (int part = 0; part < ${pairs} / TEAMS; part++) {
          const int pair = part * TEAMS + team;
          GLOBAL int* from = ${inputBuffer(net)} + (first + 2 * pair) * DIGITS * INPUT_WORDS + min(word, INPUT_WORDS - 1);
          const uint a = from[0], b = from[DIGITS * INPUT_WORDS];
          // The two positions side by side: inputs 0 and 2, and then 1 and 3.
          x[pair][lane] = make_int2((int)((a & 0xff00ffu) | (b & 0xff00ffu) << 8), (int)((a >> 8 & 0xff00ffu) | (b & 0xff00ff00u)));
        }
        for (int at = thread; at < PADDED_OUTPUTS * ${pairs}; at += THREADS) {
          const int output = at / ${pairs}, place = first + 2 * (at % ${pairs}), chunk = place / CHUNK;
          deltas[output][at % ${pairs}] =
              packHalves(${deltaAt('chunk', 'place % CHUNK', 'output')}, ${deltaAt('chunk', 'place % CHUNK + 1', 'output')});
        }
        BARRIER;
        if (firstOutput < OUTPUTS) {
          UNROLL_BY(4) for (int pair = 0; pair < ${pairs}; pair++) {
            const int2 own = x[pair][lane];
            UNROLL for (int j = 0; j < TEAM_OUTPUTS; j++) {
              const int both = deltas[firstOutput + j][pair];
              sums[j][0] = ${low}(both, own.x, sums[j][0]);
              sums[j][1] = ${low}(both, own.y, sums[j][1]);
              sums[j][2] = ${high}(both, own.x, sums[j][2]);
              sums[j][3] = ${high}(both, own.y, sums[j][3]);
            }
          }
        }
        BARRIER;
      }
      GLOBAL float4* to = (GLOBAL float4*)(groupSums + group * ${net.groupSums} + ${layers[0].weights.sumsAt});
      UNROLL for (int j = 0; j < TEAM_OUTPUTS; j++) {
        if (word < INPUT_WORDS && firstOutput + j < OUTPUTS)
          to[(firstOutput + j) * INPUT_WORDS + word] =
              make_float4((float)sums[j][0], (float)sums[j][1], (float)sums[j][2], (float)sums[j][3]);
      }`,
  });
  const fitting = [32, 64].filter((pairs) => pairs * (8 * sizes.chunk + 4 * sizes.paddedOutputs) <= LOCAL_BYTES);
  return { name: 'firstWeightSums', phase: 'learn', variants: variantsOf('pairs', fitting, job) };
}
