// Turns the views' lists of rows into the rows' lists of views. Their sums are integers, so any order will do.
import { BLOCK_THREADS } from '../hosts/host.js';
import type { Net } from './net.js';
import { ceilDivide, stage, threads, type Stage } from './stage.js';

/** The buffer `tally` counts the touched rows, the room that their lists take, and the segments of the long ones. */
export const TOUCHED_COUNT = 'tally[0]';
export const SEGMENT_COUNT = 'tally[2]';
const TALLIES = 3;

/** The first lists and segments are those of the bias, a row that every view has. */
export const resetTally = `if (id < ${TALLIES}) tally[id] = id == 0 ? 0 : id == 1 ? 2 * PLACES : CHUNKS;`;

export function mostSegments({ sizes }: Net): number {
  // Only a list of more than one segment is cut, so its segments are more than half full on average.
  return sizes.chunks + ceilDivide(4 * sizes.capacity * sizes.viewRows, sizes.segment);
}

export function planRowsStage(net: Net): Stage {
  const { memory, sizes, plan } = net;
  memory.array('tally', 'int', TALLIES);
  // Each has a row, the start and the length of its list, and its shared row.
  memory.array('touchedRows', 'int4', sizes.mostTouched);
  memory.array('segments', 'int4', mostSegments(net));
  // Where a row's next view goes, or -1 if it has none.
  memory.array('rowCursors', 'int', sizes.rows);
  const views = 2 * sizes.places;
  memory.array('rowLists', 'int', views + 2 * sizes.capacity * sizes.viewRows + 3 * sizes.mostTouched);
  const allViews = new Int32Array(views).map((_, view) => view);
  memory.contents.push({ buffer: 'rowLists', offset: 0, length: views, values: allViews });
  const sharedRow = plan.sharedRows ? `row < PIECE_ROWS ? ${memory.constant(plan.sharedRowOf)}[row] : 0` : '0';

  // A block adds up what it needs, and then takes it from the tally at once.
  const body = `
    LOCAL int needed[${TALLIES}], taken[${TALLIES}];
    if (thread < ${TALLIES}) needed[thread] = 0;
    BARRIER;
    const int row = id, count = row < ROWS ? rowCounts[row] : 0;
    const int segmentCount = count > SEGMENT ? (count + SEGMENT - 1) / SEGMENT : 0;
    int touched = 0, start = 0, firstSegment = 0;
    if (count > 0) {
      touched = ADD_ATOMICALLY(needed, 1);
      start = ADD_ATOMICALLY(needed + 1, (count + 3) & ~3);
    }
    if (segmentCount > 0) firstSegment = ADD_ATOMICALLY(needed + 2, segmentCount);
    BARRIER;
    if (thread < ${TALLIES}) taken[thread] = ADD_ATOMICALLY(tally + thread, needed[thread]);
    BARRIER;
    start += taken[1];
    if (row < ROWS) rowCursors[row] = count > 0 ? start : -1;
    if (count > 0) {
      rowCounts[row] = 0;
      touchedRows[taken[0] + touched] = make_int4(row, start, count, (${sharedRow}));
    }
    for (int i = 0; i < segmentCount; i++)
      segments[taken[2] + firstSegment + i] = make_int4(row, start + i * SEGMENT, min(SEGMENT, count - i * SEGMENT), 0);
    if (id < CHUNKS) segments[id] = make_int4(ROWS, id * SEGMENT, 2 * chunkSizes[id], 0);`;
  return stage('planRows', 'forward', { blocks: ceilDivide(Math.max(sizes.rows, sizes.chunks), BLOCK_THREADS), body });
}

/** The PSQT's gradients are one number for each view, so they go to their rows on the same walk. */
export function listViewsStage({ memory, sizes, plan }: Net): Stage {
  if (plan.hasPsqt) memory.array('psqtSums', 'int', sizes.rows * sizes.outputBuckets);
  const addPsqt = `
    const int gradient = view % 2 ? -psqtGradients[view / 2] : psqtGradients[view / 2];
    ADD_ATOMICALLY(psqtSums + row * OUTPUT_BUCKETS + chunkBuckets[view / 2 / CHUNK], gradient);`;
  const body = `
    const int view = id / MAX_PIECES;
    const int2 counts = viewCounts[view];
    for (int i = id % MAX_PIECES; i < counts.x + counts.y; i += MAX_PIECES) {
      const int row = viewLists[view * VIEW_ROWS + (i < counts.x ? i : MAX_PIECES + i - counts.x)];
      rowLists[ADD_ATOMICALLY(rowCursors + row, 1)] = view;
      ${plan.hasPsqt ? addPsqt : ''}
    }`;
  return stage('listViews', 'learn', threads(2 * sizes.places * sizes.maxPieces, body));
}
