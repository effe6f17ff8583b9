// What a cheat with their own key can do: change anything, and write a consistent index and manifest for it.
import { DataSetWriter, type Block, sliceBlock } from '@ign-train/core/internal';
import { type GameRecord, recordReader } from '@ign-train/play/internal';
import { writeDataSetManifest, type DataSetClaims, type Signing, type Source } from '@ign-train/provenance';
import { openDataSet } from 'ign-train';
import { gameNamed } from '../src/games.js';
import { newFolder, statementOf } from './toy-engine.js';

export interface Forgery {
  /** Changes blocks in place. */
  rows?(block: Block): unknown;
  /** Chooses among the rows, each a block of its own. */
  pick?(rows: Block[]): Block[];
  records?(record: GameRecord): object;
  source?: Partial<Source>;
  index?: object;
  details?: Record<string, unknown>;
  claims?: Partial<DataSetClaims>;
  out?: string;
  signing?: Signing;
}

export const gameOf = (row: Block) => row.columns.game[0];

export async function forge(from: string, forgery: Forgery): Promise<string> {
  const { out = newFolder(), pick = (rows) => rows, records = (record) => record } = forgery;
  const [original, { game, sources, games = 0, derivation }] = [await openDataSet(from), await statementOf(from)];
  const { columns } = original.index;
  const rows: Block[] = [];
  for await (const stored of original) {
    const block = structuredClone(stored);
    forgery.rows?.(block);
    for (let row = 0; row < block.rows; row++) rows.push(sliceBlock(columns, block, row, row + 1));
  }
  const writer = DataSetWriter.create(out, { ...original.index, ...forgery.index }, 4096);
  for (const row of pick(rows)) await writer.append(row);
  // The records go into a file of their own, as before version 3, where they can differ from the rows.
  const recordOf = recordReader(gameNamed(game), original);
  const lines = [];
  for (let record; (record = await recordOf(lines.length));) lines.push(`${JSON.stringify(records(record))}\n`);
  if (lines.length > 0) await writer.attach('games-000000000.jsonl', Buffer.from(lines.join('')));
  const { positions } = await writer.commit({ games, details: forgery.details });
  const stated = sources.map((source) => ({ ...source, positions, ...forgery.source }));
  await writeDataSetManifest(
    out,
    { game, positions, games, derivation, sources: stated, ...forgery.claims },
    forgery.signing,
  );
  return out;
}
