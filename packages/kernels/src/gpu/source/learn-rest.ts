// Adam for what every step changes: the dense layers, the bias and the shared rows. Then the lookahead.
import { BLOCK_THREADS } from '../hosts/host.js';
import { adamFor, learnOctet, learnValue, loadState, OCTET_STATE } from './adam.js';
import { AS_FLOATS, takeSums } from './learn-rows.js';
import { pointerTo } from './memory.js';
import { FACTORS, type Net, type Parameter } from './net.js';
import { setting } from './settings.js';
import { ceilDivide, stage, threads, together, type Job, type Stage } from './stage.js';
import { keepSizes } from './view-gradients.js';

/** A thread takes one weight of every output bucket. */
function learnLayers(net: Net): Job {
  const records = net.layers
    .flatMap(({ weights, biases }) => [weights, biases])
    .flatMap(({ size, sumsAt, own, shared = own }) =>
      Array.from({ length: ceilDivide(size, BLOCK_THREADS) }, (_, block) => ({
        first: block * BLOCK_THREADS,
        size,
        sumsAt,
        ownNumber: own.number,
        ownValues: own.values.offset,
        ownMomentum: own.moments[0].offset,
        ownVariance: own.moments[1].offset,
        sharedNumber: shared.number,
        sharedValues: shared.values.offset,
        sharedMomentum: shared.moments[0].offset,
        sharedVariance: shared.moments[1].offset,
      })),
    );
  const body = `
    ${net.memory.records(records, 'block')}
    if (first + thread >= size) return;
    GLOBAL float* mine = smallTensors + first + thread;
    const Adam adam = adamOf(batch, ownNumber, 1.0f);
    float total = 0.0f;
    for (int bucket = 0; bucket < OUTPUT_BUCKETS; bucket++) {
      float sum = 0.0f;
      UNROLL_BY(8) for (int group = firstGroups[bucket], end = firstGroups[bucket + 1]; group < end; group++)
        sum += groupSums[group * ${net.groupSums} + sumsAt + first + thread];
      GLOBAL float* own = mine + bucket * size;
      learnValue(adam, sum, own + ownValues, own + ownMomentum, own + ownVariance);
      total += sum;
    }
    if (OUTPUT_BUCKETS == 1) return;
    const float common =
        learnValue(adamOf(batch, sharedNumber, 1.0f), total, mine + sharedValues, mine + sharedMomentum, mine + sharedVariance);
    for (int bucket = 0; bucket < OUTPUT_BUCKETS; bucket++) {
      GLOBAL float* own = mine + ownValues + bucket * size;
      *own = within(*own, -adam.limit - common, adam.limit - common);
    }`;
  return { blocks: records.length, body };
}

/** Learns every row, from the `sums` that `findSums` declares. */
function learnWhole({ sizes }: Net, parameter: Parameter, findSums: string): Job {
  const body = `
    const int row = id / OCTETS, octet = id % OCTETS;
    ${OCTET_STATE}
    ${loadState(parameter, 'row')}
    ${findSums}
    ${learnOctet(parameter, 'row')}`;
  return threads((parameter.values.length / sizes.width) * sizes.octets, body);
}

const sumsIn = (buffer: string, row: string): string => `int whole[8];${takeSums(buffer, row)}${AS_FLOATS}`;

/** A factor's gradient is the float sum of those of its shared rows, in their order. */
function learnFactors(net: Net, factors: Parameter): Job {
  const body = `
    const int factor = row % ${FACTORS};
    const bool isPiece = factor == 0, isFile = factor > 8;
    const int first = row / ${FACTORS} * 64 + (isPiece ? 0 : isFile ? factor - 9 : 8 * (factor - 1));
    float sums[8] = {0.0f, 0.0f, 0.0f, 0.0f, 0.0f, 0.0f, 0.0f, 0.0f};
    UNROLL_BY(4) for (int i = 0; i < (isPiece ? 64 : 8); i++) {
      UNROLL for (int k = 0; k < 8; k++) sums[k] += (float)sharedSums[sumAt(first + (isFile ? 8 * i : i), octet, k)];
    }`;
  return learnWhole(net, factors, body);
}

function addFactors({ values }: Parameter): string {
  const add = (factor: string): string => `
    loadOctet(moves, ${pointerTo(values)} + octetAt(row / 64 * ${FACTORS} + ${factor}, octet));
    UNROLL for (int k = 0; k < 8; k++) state[0][k] += moves[k];`;
  return `float moves[8];${['0', '1 + row / 8 % 8', '9 + row % 8'].map(add).join('')}`;
}

function learnSharedPsqt(shared: Parameter): Job {
  return threads(
    shared.values.length,
    `${learnValue(shared, 'id', '(float)sharedPsqtSums[id]')} sharedPsqtSums[id] = 0;`,
  );
}

/** A touched row has caught up on its decay, and every other misses this step's. */
function updatePending(parameter: Parameter): Job {
  const pending = `${pointerTo(parameter.pending!)}[row]`;
  const body = `
    const int row = id;
    ${pending} = rowCursors[row] >= 0 ? 1.0f : ${pending} < 1e-9f ? 0.0f : ${adamFor(parameter)}.keep;`;
  return threads(parameter.pending!.length, body);
}

export function learnRestStages(net: Net): Stage[] {
  const { bias, factors, parameters } = net;
  const { shared } = net.tables[0];
  const sharedPsqt = net.psqtTables[0]?.shared;
  const rest = together(
    learnLayers(net),
    keepSizes(net),
    learnWhole(net, bias, sumsIn('longSums', 'ROWS')),
    sharedPsqt && learnSharedPsqt(sharedPsqt),
    ...parameters.filter(({ pending }) => pending).map(updatePending),
    shared && learnWhole(net, shared, sumsIn('sharedSums', 'row') + (factors ? addFactors(factors) : '')),
  );
  const first = factors ? [stage('learnFactors', 'learn', learnFactors(net, factors))] : [];
  return [...first, stage('learnRest', 'learn', rest)];
}

/** A thread takes four values. Those past a tensor's end are its padding. */
function lookAhead({ values, slow, pending }: Parameter): Job {
  const missed = pending && `${pointerTo(pending)}[(4 * id + k) / ${values.length / pending.length}]`;
  const body = `
    GLOBAL float4* fast = (GLOBAL float4*)${pointerTo(values)} + id;
    GLOBAL float4* slow = (GLOBAL float4*)${pointerTo(slow!)} + id;
    float x[4], y[4];
    spreadFloats(x, *fast);
    spreadFloats(y, *slow);
    UNROLL for (int k = 0; k < 4; k++) y[k] += ${setting.lookahead} * (x[k]${missed ? ` * ${missed}` : ''} - y[k] + TINY);
    *fast = joinFloats(y);
    *slow = joinFloats(y);`;
  return threads(ceilDivide(values.length, 4), body);
}

export function lookaheadStages({ plan, parameters }: Net): Stage[] {
  if (!plan.hasSlowWeights) return [];
  const clearing = parameters.map(
    ({ pending }) => pending && threads(pending.length, `${pointerTo(pending)}[id] = 1.0f;`),
  );
  return [
    stage('lookAhead', 'lookahead', together(...parameters.filter(({ slow }) => slow).map(lookAhead))),
    stage('clearPending', 'lookahead', together(...clearing)),
  ];
}
