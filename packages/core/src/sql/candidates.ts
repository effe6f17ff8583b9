// The rows that a sample may take: those that pass the filter, once each if duplicates go, with their cells.
import { IgnError } from '@ign-train/base';
import type { DataSet } from '../data/data-set.js';
import { Random } from '../random.js';
import { PositionsDatabase, type DatabaseOptions } from './database.js';
import { requireRepeatable } from './repeatable.js';
import type { GameTable } from './table.js';

/** A candidate is one number: its row, counted through all inputs, times this, plus its cell. */
export const CELLS = 65536;

export interface Candidates {
  /** By cell. */
  counts: number[];
  /** In ascending order, a batch at a time. */
  batches: AsyncIterator<ArrayLike<number>> | Iterator<ArrayLike<number>>;
}

export interface Criteria {
  where?: string;
  strata: string[];
  dedupe?: boolean;
  seed: number;
  sampler: number;
}

export const needsSql = ({ where, strata, dedupe }: Criteria): boolean =>
  where !== undefined || strata.length > 0 || !!dedupe;

function* everyRow(inputs: DataSet[]): Generator<Float64Array> {
  let id = 0;
  for (const [cell, input] of inputs.entries()) {
    for (const { rows } of input.blocks) {
      const batch = new Float64Array(rows);
      for (let row = 0; row < rows; row++) batch[row] = id++ * CELLS + cell;
      yield batch;
    }
  }
}

function candidateSql(inputs: DataSet[], { where = 'true', strata, dedupe }: Criteria): string {
  // The line ends keep a closing "-- comment" from swallowing what follows.
  const firstTrue = (conditions: string[]): string =>
    conditions.length === 0
      ? '0'
      : `CASE ${conditions.map((text, number) => `WHEN (\n${text}\n) THEN ${number}`).join(' ')} ELSE ${conditions.length} END`;
  let end = 0;
  const input = firstTrue(inputs.slice(0, -1).map(({ index }) => `id < ${(end += index.positions)}`));
  const code = `id * ${CELLS} + ${input} * ${strata.length + 1} + ${firstTrue(strata)}`;
  return `SELECT ${dedupe ? `min(${code})` : code} AS code FROM positions WHERE (\n${where}\n)${dedupe ? ' GROUP BY key' : ''}`;
}

/** DuckDB is started only if there is something for it to decide. */
export function withCandidates<T>(
  inputs: DataSet[],
  table: GameTable,
  criteria: Criteria,
  options: DatabaseOptions,
  work: (candidates: Candidates) => Promise<T>,
): Promise<T> {
  const cells = inputs.length * (criteria.strata.length + 1);
  if (cells > CELLS) throw new IgnError('TOO_LARGE', `inputs times strata is over the limit of ${CELLS}`);
  if (!needsSql(criteria)) {
    return work({ counts: inputs.map(({ index }) => index.positions), batches: everyRow(inputs) });
  }
  return PositionsDatabase.use(inputs, table, { ...options, threads: 1 }, async (database) => {
    const { connection } = database;
    const sql = candidateSql(inputs, criteria);
    await database.prepareFor(sql, () => requireRepeatable(connection, sql, criteria.sampler === 1));
    await database.load();
    await connection.run('SELECT setseed($1::DOUBLE)', [new Random(criteria.seed).float()]);
    await connection.run(`CREATE TABLE candidates AS SELECT code FROM (${sql}) ORDER BY code`);

    const counts = new Array<number>(cells).fill(0);
    const tally = await connection.runAndReadAll(`SELECT code % ${CELLS}, count(*) FROM candidates GROUP BY ALL`);
    for (const [cell, count] of tally.getRows()) counts[Number(cell)] = Number(count);
    const stream = await connection.stream('SELECT code::DOUBLE FROM candidates');
    async function* batches(): AsyncGenerator<number[]> {
      for await (const chunk of stream) yield chunk.getColumnValues(0) as number[];
    }
    return work({ counts, batches: batches() });
  });
}
