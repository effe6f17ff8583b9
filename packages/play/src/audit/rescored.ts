// Labels batches of a rescored data set again.
import { IgnError } from '@ign-train/base';
import type { Block, DataSet, Layout } from '@ign-train/core';
import { sliceBlock } from '@ign-train/core/internal';
import type { Game } from '../game.js';
import { areNeighbourSettings } from '../neighbours.js';
import type { Player } from '../player.js';
import { neighbourDice, relabelBatch, rowsPerParentRow, type Labelling } from '../relabel.js';
import { BATCH_ROWS, batchesOf, scaleBetween } from '../rescore.js';
import { rowDifference } from './compare.js';
import { limitIn, type Replayed, type ReplayOptions, type Units } from './replay.js';
import { differenceFromParent } from './rows.js';
import { sampleNumbers } from './sample.js';

function labellingIn(game: Game, { dataSet, source, parent }: ReplayOptions): Labelling {
  const { staticEval, neighbours } = source;
  const limit = staticEval && game.records.staticQuestionAt ? undefined : game.fixedLimit(limitIn(source));
  const variant = { chess960: source.settings?.chess960 === true };
  if (source.solvedEmpties !== limit?.solve && source.solvedEmpties !== undefined)
    throw new IgnError('NOT_REPLAYABLE', `${dataSet.folder}: the statement gives two numbers of solved empties`);
  if (!neighbours) return { limit, variant };
  if (!game.records.neighboursOf || !areNeighbourSettings(neighbours))
    throw new IgnError('NOT_REPLAYABLE', `${dataSet.folder}: the statement does not say how the neighbours were drawn`);
  if (!parent)
    throw new IgnError(
      'OPTION_NEEDED',
      `${dataSet.folder}: these are neighbours of another data set's positions; give that one with --parent`,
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
  const drawn = sampleNumbers(Math.ceil(positions / storedRows), options.games, options.seed);
  return { differences: message ? [{ message }] : [], drawn, extra: [], variant: labelling.variant, compare };
}
