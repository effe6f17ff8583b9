import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadRow, makeFen } from '@ign-train/chess';
import { openChessData } from '@ign-train/chess/internal';
import { readManifest } from '@ign-train/provenance';
import { type DataSetPredicate } from '@ign-train/provenance/internal';
import { scratch } from 'test-support';
import { gameRecords } from '../src/data/records.js';

const script = new URL('fixtures/toy-engine.mjs', import.meta.url);

/** Writes a program that starts the toy engine with these habits. `embedded` is text to be found inside it. */
export function toyEngine(habits: object = {}, embedded = ''): string {
  const path = join(scratch(), 'toy engine');
  const code = `process.argv.splice(2, 0, ${JSON.stringify(JSON.stringify(habits))});\nimport(${JSON.stringify(script)});`;
  const text = `#!/usr/bin/env node\n// ${embedded}\n${code}\n`;
  writeFileSync(path, text, { mode: 0o755 });
  return path;
}

export const newFolder = (): string => join(scratch(), 'data set');

export function fileWith(name: string, text: string): string {
  const path = join(scratch(), name);
  writeFileSync(path, text);
  return path;
}

export async function statementOf(folder: string): Promise<DataSetPredicate> {
  return (await readManifest(folder)).head.predicate as DataSetPredicate;
}

export async function rowsOf(folder: string) {
  const rows = [];
  for await (const block of await openChessData(folder)) {
    const { score, result, ply, game, flags, move } = block.columns;
    for (let row = 0; row < block.rows; row++) {
      const fen = makeFen(loadRow(block, row));
      rows.push({
        fen,
        score: score[row],
        result: result[row],
        ply: ply[row],
        game: game[row],
        flags: flags[row],
        move: move[row],
      });
    }
  }
  return rows;
}

export async function recordsOf(folder: string) {
  const records = [];
  for await (const record of gameRecords(folder)) records.push(record);
  return records;
}
