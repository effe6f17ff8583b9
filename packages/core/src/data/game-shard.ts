// A shard that holds games as a start, moves and scores. Its rows are derived when a block is read.
import { BLOCK_ROWS, type Block, type Layout } from './block.js';
import { gatherRows } from './gather.js';

/** Rows in the order of play. A ply whose `kept` is 0 is no row, and only leads to the next. */
export type Plies = Block & { columns: { kept?: Uint8Array } };

/** Stores any rows of one game exactly, and those that follow from each other in a few bytes. */
export interface GameCodec {
  /** The shards' `format`, and the name of their `ShardDecoder`. */
  format: string;
  /** The columns that it can store. */
  columns: Layout;
  /** What plies of self-play have besides, for their records. */
  extraColumns?: Layout;
  encoder(columns: Layout): { add(plies: Plies, start: number, end: number): void; finish(): Uint8Array };
  /** The first `count` plies, kept or not. */
  decodePlies(bytes: Uint8Array, count: number, columns: Layout): Plies;
}

export function keptRows(layout: Layout, plies: Plies): Block {
  const { kept } = plies.columns;
  const rows = new Uint32Array(plies.rows);
  let count = 0;
  for (let ply = 0; ply < plies.rows; ply++) if (!kept || kept[ply]) rows[count++] = ply;
  return gatherRows(layout, plies, rows.subarray(0, count));
}

/** Blocks end where an Arrow shard's would, even inside a game, so training does not depend on how rows are stored. */
export class GameShard {
  rows = 0;
  /** By block. */
  readonly plies = [0];
  readonly #blocks: Uint8Array[] = [];
  #encoder: ReturnType<GameCodec['encoder']>;

  constructor(
    readonly codec: GameCodec,
    private readonly columns: Layout,
  ) {
    this.#encoder = codec.encoder(columns);
  }

  add(plies: Plies): void {
    const { kept } = plies.columns;
    let start = 0;
    for (let ply = 0; ply < plies.rows; ply++) {
      if (kept && !kept[ply]) continue;
      if (this.rows++ < BLOCK_ROWS * this.plies.length) continue;
      this.#encode(plies, start, ply);
      this.#blocks.push(this.#encoder.finish());
      this.#encoder = this.codec.encoder(this.columns);
      this.plies.push(0);
      start = ply;
    }
    this.#encode(plies, start, plies.rows);
  }

  blocks(): Uint8Array[] {
    return [...this.#blocks, this.#encoder.finish()];
  }

  #encode(plies: Plies, start: number, end: number): void {
    this.#encoder.add(plies, start, end);
    this.plies[this.#blocks.length] += end - start;
  }
}
