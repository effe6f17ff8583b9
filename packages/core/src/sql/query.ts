import { mkdir } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import type { DuckDBValueConverter, Json } from '@duckdb/node-api';
import { IgnError } from '@ign-train/base';
import { toIgnError, renameFile, writeOutput } from '@ign-train/base/internal';
import type { DataSet } from '../data/data-set.js';
import { PositionsDatabase, sqlText, type SqlOptions } from './database.js';
import type { GameTable } from './table.js';

const MAX_RESULT_ROWS = 1_000_000;
/** As JSON, which one string must be able to hold with room to spare. */
const MAX_RESULT_BYTES = 256 << 20;
const TOO_MANY_BYTES = 'ign-train: too many bytes';

export interface QueryResult {
  columns: string[];
  /** JSON values. A whole number that is too large to be exact comes as a string. */
  rows: Record<string, unknown>[];
}

const tooLarge = (limit: string): IgnError =>
  new IgnError('TOO_LARGE', `the result is over the limit of ${limit}; add a LIMIT, or convert the data to Parquet`);

async function run({ connection, duckdb }: PositionsDatabase, sql: string): Promise<QueryResult> {
  const convert: DuckDBValueConverter<Json> = (value, type, converter) => {
    if (typeof value === 'bigint' && Number.isSafeInteger(Number(value))) return Number(value);
    return value instanceof duckdb.DuckDBDecimalValue
      ? value.toDouble()
      : duckdb.JsonDuckDBValueConverter(value, type, converter);
  };
  // Not streamed: a stream can end quietly on an error in a late row. So the query itself stops at the limits.
  const limited = `SELECT * FROM (SELECT * FROM query(${sqlText(sql)}) LIMIT ${MAX_RESULT_ROWS + 1}) AS "whole row"
    QUALIFY CASE WHEN sum(strlen(to_json("whole row"))) OVER (ROWS UNBOUNDED PRECEDING) > ${MAX_RESULT_BYTES}
      THEN error('${TOO_MANY_BYTES}') ELSE true END`;
  const result = await connection.run(limited).catch((error: Error) => {
    throw error.message.endsWith(TOO_MANY_BYTES) ? tooLarge(`${MAX_RESULT_BYTES >> 20} MB`) : error;
  });
  if (result.rowCount > MAX_RESULT_ROWS) throw tooLarge('a million rows');
  return { columns: result.deduplicatedColumnNames(), rows: await result.convertRowObjects(convert) };
}

/** Runs one SELECT statement over the table `positions`. */
export function queryDataSet(
  dataSet: DataSet,
  table: GameTable,
  sql: string,
  task: SqlOptions = {},
): Promise<QueryResult> {
  return PositionsDatabase.use([dataSet], table, task, async (database) => {
    const { limit, countsAll } = await database.prepareFor(sql);
    if (countsAll) {
      const columns = (await database.connection.run(`FROM query(${sqlText(sql)}) LIMIT 0`)).deduplicatedColumnNames();
      return { columns, rows: [Object.fromEntries(columns.map((name) => [name, database.total]))] };
    }
    for (;;) {
      await database.load(limit === undefined ? Infinity : 2 * database.loaded + 1);
      const result = await run(database, sql);
      if (database.loaded === database.total || result.rows.length === limit) return result;
    }
  });
}

/** Writes the table `positions`, without its `id` and `key`, as one Parquet file. */
export async function writeParquet(
  dataSet: DataSet,
  table: GameTable,
  path: string,
  task: SqlOptions & { force?: boolean } = {},
): Promise<void> {
  const scratch = dirname(resolve(path));
  await mkdir(scratch, { recursive: true }).catch((error) => Promise.reject(toIgnError(error, path)));
  await PositionsDatabase.use([dataSet], table, { ...task, scratch, threads: 1 }, async (database) => {
    const sql = 'SELECT * EXCLUDE (id, key) FROM positions';
    const temporary = join(database.folder, 'positions.parquet');
    await database.prepareFor(sql);
    await database.load();
    const { game, scoreUnit } = dataSet.index;
    await database.connection.run(`COPY (${sql}) TO ${sqlText(temporary)} (FORMAT parquet, COMPRESSION zstd,
      KV_METADATA { game: ${sqlText(game)}, scoreUnit: ${sqlText(String(scoreUnit))} })`);
    await writeOutput(path, (target) => renameFile(temporary, target), task);
  });
}
