import { basename } from 'node:path';
import type { TaskOptions } from '@ign-train/base/internal';
import type { DataSet } from '@ign-train/core';
import type { GameTable } from '@ign-train/core/internal';
import { histogram, type Histogram } from './histogram.js';

export interface GameReader {
  table: GameTable;
  inspect(set: DataSet, task: TaskOptions): Promise<{ warnings?: string[] }>;
}

export interface DataProfile {
  name: string;
  sha256: string;
  positions: number;
  /** How many of them the rest is about. */
  sampled: number;
  warnings: string[];
  charts: (Histogram & { title: string; axis: string })[];
}

/** The SQL columns worth a chart, where a game has them. */
function quantitiesOf({ index }: DataSet): { column: string; title: string; axis: string; scale?: number }[] {
  const [unit, perUnit, results] =
    index.game === 'chess' ? ['centipawns', 100, '−1 loss, 0 draw, 1 win'] : ['discs', 1, 'discs'];
  return [
    { column: 'ply', title: 'Ply', axis: 'Plies from the start' },
    { column: 'pieces', title: 'Pieces', axis: 'Pieces on the board' },
    { column: 'score', title: 'Score', axis: `Score (${unit})`, scale: perUnit / index.scoreUnit },
    { column: 'result', title: 'Result', axis: `Result (${results})`, scale: 1 },
  ];
}

export async function profileData(set: DataSet, game: GameReader, { signal }: TaskOptions): Promise<DataProfile> {
  const glance = await set.glance();
  const { warnings = [] } = await game.inspect(glance, { signal });
  const quantities = quantitiesOf(set).filter(({ column }) => column in game.table.columns);
  const values = quantities.map((): number[] => []);
  let sampled = 0;
  for await (const block of glance) {
    sampled += block.rows;
    for (const [i, { column, scale = 1 }] of quantities.entries()) {
      for (let row = 0; row < block.rows; row++) {
        const value = game.table.columns[column].value(block, row);
        if (value !== null) values[i].push(Number(value) * scale);
      }
    }
  }
  const charts = quantities.flatMap(({ title, axis, scale }, i) =>
    values[i].length ? [{ title, axis, ...histogram(values[i], scale !== undefined) }] : [],
  );
  return { name: basename(set.folder), sha256: set.sha256, positions: set.index.positions, sampled, warnings, charts };
}
