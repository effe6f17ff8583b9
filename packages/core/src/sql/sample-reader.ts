import { recycleBlock, type Block } from '../data/block.js';
import type { DataSet } from '../data/data-set.js';
import { gatherRows } from '../data/gather.js';
import { mix32, Random } from '../random.js';
import type { Pick } from './picks.js';
import { columnsOf } from './sample-settings.js';
import type { GameTable } from './table.js';

/** What decides a sample's rows, besides the picks. It is plain data, so that threads can be told. */
export interface SamplePlan {
  seed: number;
  /** By input: where its own labels of sources lie among the sample's. */
  labelPlaces: number[][];
  /** Absent where there is only one output. */
  validationShare?: number;
}

const everyRow = (block: Block): Uint32Array => new Uint32Array(block.rows).map((_, row) => row);

/** Reads the picked rows, as the sample stores them. */
export class SampleReader {
  constructor(
    readonly inputs: DataSet[],
    private readonly table: GameTable,
    readonly plan: SamplePlan,
  ) {}

  /** A block for each output. */
  async read({ input, block: number, rows }: Pick, signal?: AbortSignal): Promise<Block[]> {
    const { inputs, table } = this;
    const { seed, labelPlaces, validationShare } = this.plan;
    const columns = columnsOf(inputs);
    const stored = await inputs[input].readBlock(number, signal);
    const isWhole = !rows && Object.keys(columns).every((name) => name in stored.columns);
    const block = isWhole ? stored : gatherRows(columns, stored, rows ?? everyRow(stored));
    if (!isWhole) recycleBlock(stored);

    const { game, source } = block.columns;
    const factor = inputs[0].index.scoreUnit / inputs[input].index.scoreUnit;
    if (factor !== 1) table.rescale!(block, factor);
    const places = labelPlaces[input];
    if (places.length === 1) source?.fill(places[0]);
    else for (let row = 0; source && row < block.rows; row++) source[row] = places[source[row]];
    if (validationShare === undefined) return [block];

    const salt = new Random(seed, 1, input).uint32();
    const isHeld = (row: number): boolean => mix32(mix32(game[row]) ^ salt) < validationShare * 2 ** 32;
    const all = everyRow(block);
    return [all.filter((row) => !isHeld(row)), all.filter(isHeld)].map((part) => gatherRows(columns, block, part));
  }
}
