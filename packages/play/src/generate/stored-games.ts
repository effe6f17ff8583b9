// The records of a generated data set's games, of any version.
import { IgnError } from '@ign-train/base';
import { readLimited } from '@ign-train/base/internal';
import type { DataSet } from '@ign-train/core';
import {
  type IndexedFile,
  type Layout,
  type Shard,
  BLOCK_ROWS,
  GameShard,
  shardOfGames,
  sliceBlock,
  type NewShard,
  type Plies,
} from '@ign-train/core/internal';
import type { Game } from '../game.js';
import { parseRecord, type GameRecord } from '../record.js';
import { noteOf, packNotes, recordOf, unpackNotes, type GameNote, type Turns } from './game-notes.js';

const MAX_RECORDS_BYTES = 500 << 20;
/** No codec stores a ply in fewer. */
const MIN_PLY_BITS = 16;

/** The games of a shard that is yet to be written. */
export class PendingGames {
  readonly #shard: GameShard;
  readonly #notes: GameNote[] = [];

  constructor(
    private readonly records: Game['records'],
    columns: Layout,
    private readonly first: number,
  ) {
    this.#shard = new GameShard(records.codec, columns);
  }

  get rows(): number {
    return this.#shard.rows;
  }

  get games(): number {
    return this.#notes.length;
  }

  add(record: GameRecord, plies: Plies): void {
    this.#shard.add(plies);
    this.#notes.push(noteOf(record, this.records.turnsOf(plies)));
  }

  async finish(): Promise<NewShard> {
    const notes = await packNotes({ plies: this.#shard.plies, games: this.#notes });
    return { ...shardOfGames(this.#shard, notes), games: { first: this.first, count: this.games } };
  }
}

/** Gives the JSON of a game by its number. */
type Lines = (game: number) => Promise<string | undefined>;

/** Before version 3, records were lines in files of their own. */
async function linesInFile(dataSet: DataSet, entry: IndexedFile, first: number): Promise<Lines> {
  const lines = (await readLimited(dataSet.pathOf(entry), MAX_RECORDS_BYTES)).toString().split('\n');
  return async (game) => lines[game - first];
}

async function linesInShard({ records }: Game, dataSet: DataSet, shard: Shard, first: number): Promise<Lines> {
  const { columns } = dataSet.index;
  const notes = unpackNotes(await dataSet.readPart(shard, Math.ceil(shard.rows / BLOCK_ROWS)));
  let plies = 0;
  const starts = notes.games.map((note) => (plies += note.plies) - note.plies);
  let open: { block: number; plies: Promise<Plies> } | undefined;

  function pliesOf(block: number): Promise<Plies> {
    const decode = (bytes: Buffer): Plies =>
      records.codec.decodePlies(bytes, Math.min(notes.plies[block], (8 * bytes.length) / MIN_PLY_BITS), columns);
    if (open?.block !== block) open = { block, plies: dataSet.readPart(shard, block).then(decode) };
    return open.plies;
  }

  return async (game) => {
    const note = notes.games[game - first];
    if (!note) return undefined;
    const turns: Required<Turns> = { moves: [], scores: [], visits: [] };
    let start = starts[game - first];
    for (const [block, count] of notes.plies.entries()) {
      const from = Math.max(start, 0);
      const to = Math.min(start + note.plies, count);
      start -= count;
      if (from >= to) continue;
      const all = await pliesOf(block);
      const part = records.turnsOf(sliceBlock({ ...columns, ...records.codec.extraColumns }, all, from, to));
      turns.moves.push(...part.moves);
      turns.scores.push(...part.scores);
      turns.visits.push(...(part.visits ?? []));
    }
    return JSON.stringify(recordOf(game, note, turns));
  };
}

export const storesRecords = ({ index }: DataSet): boolean =>
  !!index.attachments?.length || index.shards.some(({ games }) => games);

/** Gives the record of a game, if it has a readable one. It is quickest when asked in order. */
export function recordReader(game: Game, dataSet: DataSet): (number: number) => Promise<GameRecord | undefined> {
  const { attachments = [], shards } = dataSet.index;
  const files = attachments.map((entry) => {
    const first = Number(/^games-(\d+)\.jsonl$/.exec(entry.file)?.[1]);
    return { first, read: () => linesInFile(dataSet, entry, first) };
  });
  const ofGames = shards
    .filter(({ games }) => games)
    .map((shard) => ({
      first: shard.games!.first,
      read: () => linesInShard(game, dataSet, shard, shard.games!.first),
    }));
  const holders = [...files, ...ofGames];
  let open: { first: number; lines: Promise<Lines> } | undefined;
  return async (number) => {
    const holder = holders.findLast(({ first }) => first <= number);
    if (!holder) return undefined;
    if (open?.first !== holder.first) open = { first: holder.first, lines: holder.read() };
    try {
      return parseRecord(await (await open.lines)(number), number);
    } catch (error) {
      // Anything else comes of notes that are not what a run writes.
      if (error instanceof IgnError) throw error;
      return undefined;
    }
  };
}
