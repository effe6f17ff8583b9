// Labels batches of a rescored data set again.
import type { DataSet } from '@ign-train/core';
import { type Block, type Layout, sliceBlock } from '@ign-train/core/internal';
import type { Source } from '@ign-train/provenance';
import { FalseClaim, Unproved } from '@ign-train/provenance/internal';
import type { Game } from '../game.js';
import { areNeighbourSettings } from '../neighbours.js';
import type { Player } from '../player.js';
import { neighbourDice, relabelBatch, rowsPerParentRow, solvesOnly, type Labelling } from '../relabel.js';
import { BATCH_ROWS, batchesOf } from '../rescoring/batches.js';
import { scaleBetween } from '../rescoring/write-rescored.js';
import { rowDifference } from './compare.js';
import { limitIn, type Replayed, type ReplayOptions, type Units } from './replay.js';
import { differenceFromParent } from './rows.js';
import { sampleNumbers, toppedUp } from './sample.js';

function labellingIn(game: Game, { dataSet, source, parent }: ReplayOptions): Labelling {
  const { staticEval, neighbours } = source;
  const limit = staticEval && game.records.staticQuestionAt ? undefined : game.fixedLimit(limitIn(source));
  const variant = { chess960: source.settings?.chess960 === true };
  if (source.solvedEmpties !== limit?.solve && source.solvedEmpties !== undefined)
    throw new FalseClaim(`${dataSet.folder}: the statement gives two numbers of solved empties`);
  // A policy lets any engine solve endings, so nothing else may pass under that name.
  if (source.evaluation === 'solver' && !solvesOnly(limit))
    throw new FalseClaim(`${dataSet.folder}: its labels are said to be exact, but they come from an evaluation`);
  if (!neighbours) return { limit, variant, keepsExact: source.settings?.keepsExact === true };
  if (!game.records.neighboursOf || !areNeighbourSettings(neighbours))
    throw new FalseClaim(`${dataSet.folder}: the statement does not say how the neighbours were drawn`);
  if (!parent)
    throw new Unproved(
      'input',
      `${dataSet.folder}: these are neighbours of another data set's positions; give that one with --parent`,
      'OPTION_NEEDED',
    );
  return { limit, variant, neighbours, parentScale: scaleBetween(parent.index, dataSet.index) };
}

/** The rows that were labelled, in batches: the parent's own, or else their neighbours. */
async function* unlabelled(
  game: Game,
  parent: DataSet,
  columns: Layout,
  { neighbours }: Labelling,
): AsyncGenerator<Block> {
  let number = 0;
  for await (const batch of batchesOf(parent, columns, 0)) {
    const block = neighbours
      ? game.records.neighboursOf!(batch, neighbours, neighbourDice(neighbours, number++)).block
      : batch;
    for (let row = 0; row < block.rows; row += BATCH_ROWS)
      yield sliceBlock(columns, block, row, Math.min(row + BATCH_ROWS, block.rows));
  }
}

/** Samples a rescored data set's batches, and compares all its rows with what the parent gives. */
export async function rescoredBatchesOf(game: Game, options: ReplayOptions): Promise<Units> {
  const { dataSet, parent } = options;
  const { columns, positions } = dataSet.index;
  const labelling = labellingIn(game, options);
  const storedRows = BATCH_ROWS * rowsPerParentRow(labelling);
  const batchAt = async (set: DataSet, number: number, rows: number): Promise<Block> =>
    (await batchesOf(set, columns, number * rows, rows).next()).value;

  async function compare(number: number, player: Player): Promise<Replayed> {
    const stored = await batchAt(dataSet, number, storedRows);
    const original = await batchAt(parent ?? dataSet, number, BATCH_ROWS);
    const { block, counts } = await relabelBatch(game, original, number, player, labelling);
    const differences = Array.from({ length: stored.rows }, (_, row) => rowDifference(stored, row, block, row));
    const row = differences.findIndex(Boolean);
    const difference = row < 0 ? undefined : `row ${number * storedRows + row} ${differences[row]}`;
    const { searches, strayed } = counts;
    return {
      game: number,
      positions: stored.rows,
      searches,
      strayed,
      difference,
      answers: String(block.columns.score),
    };
  }

  const message =
    parent && (await differenceFromParent(dataSet, unlabelled(game, parent, columns, labelling), options));
  const asked = (options.rows ?? []).map((row) => Math.floor(row / storedRows));
  const others = sampleNumbers(Math.ceil(positions / storedRows), options.games, options.seed);
  const drawn = [...toppedUp(asked, others, options.games)];
  const differences = message ? [{ message }] : [];
  return { differences, drawn, extra: [], variant: labelling.variant, compare };
}

/** The rows of the parent that a row of a rescored data set was made from. A neighbour keeps only its origin's game. */
export async function originsOf(row: number, dataSet: DataSet, parent: DataSet, source: Source): Promise<number[]> {
  if (!source.neighbours) return [row];
  const layout = { game: dataSet.index.columns.game };
  const gamesAt = async (set: DataSet, first: number, rows: number): Promise<number[]> => [
    ...((await batchesOf(set, layout, first, rows).next()).value?.columns.game ?? []),
  ];
  const first = BATCH_ROWS * Math.floor(row / (BATCH_ROWS * Number(source.neighbours.count)));
  const [game] = await gamesAt(dataSet, row, 1);
  return (await gamesAt(parent, first, BATCH_ROWS)).flatMap((other, at) => (other === game ? [first + at] : []));
}
