// What the filters measure on a stage's data before the run. It also finds those that the data cannot serve.
import { IgnError } from '@ign-train/base';
import { NO_PLY } from '@ign-train/chess/internal';
import type { Selection } from '@ign-train/core/internal';
import { NnueSampler, type SamplerParameters } from '../samples.js';
import { spreadAt } from './piece-chances.js';
import { RowFilter, type Rows } from './row-filter.js';
import { PIECE_COUNTS, type Filters } from './settings.js';
import { WdlFit } from './wdl-model.js';

/** About ten games. */
const LEAST_DECISIVE = 500;
/** `pieceCounts` add up to about this. */
const COUNTED = 100_000;

type SomeRows = () => AsyncIterable<Selection & { weight: number }>;

async function eachUsable(
  parameters: SamplerParameters,
  someRows: SomeRows,
  visit: (rows: Rows, row: number, weight: number, filter: RowFilter) => void,
): Promise<void> {
  const sampler = new NnueSampler(parameters);
  const filter = new RowFilter(parameters);
  for await (const selection of someRows()) {
    const rows = sampler.rowsOf(selection);
    for (const row of filter.usable(rows, selection.rows)) visit(rows, row, selection.weight, filter);
  }
}

function refuse(cause: string): never {
  throw new IgnError('BAD_PARAMETER', cause);
}

async function fitWdlModel(parameters: SamplerParameters, someRows: SomeRows): Promise<number[]> {
  const { wdlBy = 'material', wdlModel } = parameters;
  const fit = new WdlFit(wdlBy);
  let labelled = 0;
  await eachUsable(parameters, someRows, (rows, row, weight) => {
    const phase = rows.wdlPhase(row, wdlBy);
    if (phase < 0) return;
    labelled++;
    fit.add(rows.columns.result[row], rows.columns.score[row] * rows.toCentipawns, phase, weight);
  });
  const needs = wdlBy === 'ply' ? 'a score, a result and a ply' : 'a score and a result';
  if (!labelled) refuse(`"wdlFilter" needs positions with ${needs}, and the data has none`);
  if (!wdlModel && fit.decisive < LEAST_DECISIVE)
    refuse(
      `"wdlFilter" cannot be fitted to ${fit.decisive} positions from won or lost games; it needs ${LEAST_DECISIVE}, or a "wdlModel"`,
    );
  return wdlModel ?? fit.model();
}

async function countPieces(parameters: SamplerParameters, someRows: SomeRows): Promise<number[]> {
  const weights = new Float64Array(PIECE_COUNTS);
  await eachUsable(parameters, someRows, (rows, row, weight, filter) => {
    weights[rows.pieces(row)] += weight * filter.chanceOf(rows, row);
  });
  if (!weights.some((weight, pieces) => weight * spreadAt(parameters.pieceSpread!, pieces) > 0))
    refuse('"pieceSpread" asks only for piece counts that the data, after the other filters, does not have');
  const total = weights.reduce((sum, weight) => sum + weight);
  return [...weights].map((weight) => Math.ceil((COUNTED * weight) / total));
}

async function requirePlies(someRows: SomeRows): Promise<void> {
  for await (const { block } of someRows()) if (block.columns.flags.some((flags) => !(flags & NO_PLY))) return;
  refuse('"plyCurve" needs to know the ply of a position, which this data does not say');
}

export async function fitFilters(parameters: SamplerParameters, someRows: SomeRows): Promise<Partial<Filters>> {
  const fitted: Partial<Filters> = {};
  if (parameters.plyCurve) await requirePlies(someRows);
  if (parameters.wdlFilter) {
    const wdlModel = await fitWdlModel(parameters, someRows);
    if (!parameters.wdlModel) fitted.wdlModel = wdlModel;
  }
  if (parameters.pieceSpread && !parameters.pieceCounts)
    fitted.pieceCounts = await countPieces({ ...parameters, ...fitted }, someRows);
  return fitted;
}
