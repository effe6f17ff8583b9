// Gathers each touched row's gradient from its views, and applies Adam at once. A few rows have thousands of views, which
// would keep one thread long after the rest, so their segments are summed first, side by side.
import { learnOctet, learnValue, loadState, OCTET_STATE } from './adam.js';
import { overTiles, tileVariants } from './column-tiles.js';
import { byTable, type Net, type Table } from './net.js';
import { mostSegments, SEGMENT_COUNT, TOUCHED_COUNT } from './row-lists.js';
import { items, together, type Job, type Stage } from './stage.js';
import { gatherGradients } from './view-gradients.js';

/** Enough lists at a time to fill a card with one tile, so that it does not work on many tiles at once. */
const LISTS_AT_ONCE = 32768;

const addTo = (buffer: string, row: string): string =>
  `UNROLL for (int k = 0; k < 8; k++) ADD_ATOMICALLY(${buffer} + sumAt(${row}, octet, k), whole[k]);`;

/** Moves a row's sums into `whole`, and leaves zeros for the next step. */
export const takeSums = (buffer: string, row: string): string => `
  UNROLL for (int k = 0; k < 8; k++) whole[k] = ${buffer}[sumAt(${row}, octet, k)];
  UNROLL for (int k = 0; k < 8; k++) ${buffer}[sumAt(${row}, octet, k)] = 0;`;

export const AS_FLOATS = `
  float sums[8];
  UNROLL for (int k = 0; k < 8; k++) sums[k] = (float)whole[k];`;

export function sumSegmentsStage(net: Net): Stage {
  const { memory, sizes } = net;
  memory.array('longSums', 'int', (sizes.rows + 1) * sizes.width);
  const body = `
    const int4 list = segments[item];
    if (list.z == 0) continue;
    int whole[8];
    ${gatherGradients(net)}
    ${addTo('longSums', 'list.x')}`;
  const atOnce = Math.min(LISTS_AT_ONCE / 2, mostSegments(net));
  const variants = tileVariants(sizes, (width) => overTiles(sizes, width, SEGMENT_COUNT, atOnce, body));
  return { name: 'sumSegments', phase: 'learn', variants };
}

function learnPsqt({ memory, sizes, plan, psqtTables }: Net): Job {
  memory.array('sharedPsqtSums', 'int', plan.sharedRows * sizes.outputBuckets);
  const learn = ({ own, shared }: Table): string => `
    ${learnValue(own, 'own * OUTPUT_BUCKETS + bucket', '(float)sum')}
    ${shared ? 'ADD_ATOMICALLY(sharedPsqtSums + touched.w * OUTPUT_BUCKETS + bucket, sum);' : ''}`;
  const body = `
    const int4 touched = touchedRows[item / OUTPUT_BUCKETS];
    const int row = touched.x, bucket = item % OUTPUT_BUCKETS, sum = psqtSums[row * OUTPUT_BUCKETS + bucket];
    psqtSums[row * OUTPUT_BUCKETS + bucket] = 0;
    ${byTable(psqtTables, learn)}`;
  return items(`${TOUCHED_COUNT} * OUTPUT_BUCKETS`, sizes.mostTouched * sizes.outputBuckets, body);
}

export function learnRowsStage(net: Net): Stage {
  const { memory, sizes, plan } = net;
  memory.array('sharedSums', 'int', plan.sharedRows * sizes.width);
  const learn = ({ own, shared }: Table): string =>
    `${shared ? addTo('sharedSums', 'list.w') : ''}\n${learnOctet(own, 'own')}`;
  const body = `
    const int4 list = touchedRows[item];
    const int row = list.x;
    ${OCTET_STATE}
    ${byTable(net.tables, ({ own }) => loadState(own, 'own'))}
    int whole[8];
    if (list.z > SEGMENT) { ${takeSums('longSums', 'row')} } else ${gatherGradients(net)}
    ${AS_FLOATS}
    ${byTable(net.tables, learn)}`;
  const psqt = plan.hasPsqt && learnPsqt(net);
  const atOnce = Math.min(LISTS_AT_ONCE, sizes.mostTouched);
  const variants = tileVariants(sizes, (width) => ({
    ...together(psqt, overTiles(sizes, width, TOUCHED_COUNT, atOnce, body)),
    // Two whole moments take eight more registers.
    residentBlocks: plan.packsPieceMoments ? 4 : 3,
  }));
  return { name: 'learnRows', phase: 'learn', variants };
}
