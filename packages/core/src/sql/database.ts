// DuckDB cannot read Arrow files without a download, so rows are copied into a database in a temporary folder. Only the
// columns that a query reads are copied, and DuckDB spills to that folder, so nothing has to fit in memory.
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type * as DuckDB from '@duckdb/node-api';
import { IgnError } from '@ign-train/base';
import { toIgnError, type TaskOptions, makeScratchFolder, defaultThreads } from '@ign-train/base/internal';
import type { Block } from '../data/block.js';
import type { DataSet } from '../data/data-set.js';
import { positionKeys } from './keys.js';
import { needsOf, type Needs } from './plan.js';
import { sourceLabels, type GameTable, type SourceLabel, type SqlColumn } from './table.js';

const CHUNK_ROWS = 2048;
const DEFAULT_MEMORY_LIMIT = '384MB';

export interface SqlOptions extends TaskOptions {
  /** What DuckDB may hold before it spills to disk, such as `4GB`; 384MB unless given. */
  memoryLimit?: string;
}

export interface DatabaseOptions extends SqlOptions {
  /** Where the temporary folder goes; the system's unless given. */
  scratch?: string;
  /** With one thread, rows reach a function in the same order every time. */
  threads?: number;
}

export const sqlText = (text: string): string => `'${text.replaceAll("'", "''")}'`;

/** `4GB`, `4g` or `1.5 GiB`, as DuckDB spells it. */
export function parseMemoryLimit(text = DEFAULT_MEMORY_LIMIT): string {
  const [, size, unit, binary] = /^\s*(\d{1,7}(?:\.\d+)?) *([MGT])(i?)B?\s*$/i.exec(text) ?? [];
  if (Number(size) > 0) return `${size}${unit.toUpperCase()}${binary.toLowerCase()}B`;
  throw new IgnError('BAD_ARGUMENT', `--memory-limit is a size such as 500MB or 4GB, not ${JSON.stringify(text)}`);
}

/** Data sets, one after another, as the table `positions`. */
export class PositionsDatabase {
  readonly total: number;
  loaded = 0;
  private readonly columns: Record<string, SqlColumn>;
  private readonly unread: AsyncGenerator<Block>;
  private stored: string[] = [];
  private labels: SourceLabel[] = [];
  private keys?: Float64Array;

  private constructor(
    readonly duckdb: typeof DuckDB,
    readonly connection: DuckDB.DuckDBConnection,
    /** The only place where SQL may write a file. */
    readonly folder: string,
    inputs: DataSet[],
    table: GameTable,
    private readonly task: TaskOptions,
  ) {
    this.total = inputs.reduce((sum, { index }) => sum + index.positions, 0);
    this.unread = this.blocks(inputs);
    const label = (block: Block, row: number): SourceLabel | undefined =>
      this.labels[this.labels.length > 1 ? block.columns.source[row] : 0];
    this.columns = {
      game: { type: 'BIGINT', value: (block, row) => BigInt(block.columns.game[row]) },
      ...table.columns,
      source: { type: 'VARCHAR', value: (block, row) => label(block, row)?.name ?? null },
      depth: { type: 'INTEGER', value: (block, row) => label(block, row)?.depth ?? null },
      key: {
        type: 'BIGINT',
        value: (block, row) => BigInt((this.keys ??= positionKeys(block, table.keyColumns))[row]),
      },
    };
  }

  static async use<T>(
    inputs: DataSet[],
    table: GameTable,
    options: DatabaseOptions,
    work: (database: PositionsDatabase) => Promise<T>,
  ): Promise<T> {
    const { scratch = tmpdir(), threads = Math.min(4, defaultThreads()), signal } = options;
    const memoryLimit = parseMemoryLimit(options.memoryLimit);
    for (const input of inputs) await input.checkSizes();
    const duckdb = await import('@duckdb/node-api');
    const folder = await makeScratchFolder('sql', scratch).catch((error) => Promise.reject(toIgnError(error, scratch)));
    let instance: DuckDB.DuckDBInstance | undefined;
    let connection: DuckDB.DuckDBConnection | undefined;
    const interrupt = (): void => connection?.interrupt();
    signal?.addEventListener('abort', interrupt);
    try {
      instance = await duckdb.DuckDBInstance.create(join(folder, 'scratch.duckdb'), {
        autoinstall_known_extensions: 'false',
        autoload_known_extensions: 'false',
        memory_limit: memoryLimit,
        temp_directory: join(folder, 'spill'),
        threads: String(threads),
      });
      connection = await instance.connect();
      // SQL may come from somebody else's recipe, so it gets no other file.
      await connection.run(`SET allowed_directories = [${sqlText(folder)}]; SET enable_external_access = false;
        SET TimeZone = 'UTC'; SET Calendar = 'gregorian'; PRAGMA disable_checkpoint_on_shutdown; SET lock_configuration = true`);
      return await work(new PositionsDatabase(duckdb, connection, folder, inputs, table, options));
    } catch (error) {
      signal?.throwIfAborted();
      throw fromDuckDB(error, memoryLimit, scratch);
    } finally {
      signal?.removeEventListener('abort', interrupt);
      connection?.closeSync();
      instance?.closeSync();
      await rm(folder, { recursive: true, force: true });
    }
  }

  /** Checks one SELECT statement, and sets the table up for it. Call it once, before `load`. `check` sees the table empty. */
  async prepareFor(sql: string, check?: () => Promise<void>): Promise<Needs> {
    const { connection, columns, duckdb } = this;
    const names = Object.keys(columns);
    const definitions = (some: string[]): string => some.map((name) => `"${name}" ${columns[name].type}`).join(', ');
    await connection.run(`CREATE TABLE positions (id BIGINT, ${definitions(names)})`);
    const statements = /^[\s;]*$/.test(sql) ? undefined : await connection.extractStatements(sql);
    if (statements?.count === 1) await check?.();
    if (statements?.count !== 1 || (await statements.prepare(0)).statementType !== duckdb.StatementType.SELECT) {
      throw new IgnError('BAD_SQL', 'the SQL must be one SELECT statement');
    }
    const plan = await connection.runAndReadAll('SELECT json_serialize_plan($1::VARCHAR, optimize := false)', [sql]);
    const needs = needsOf(String(plan.getRows()[0][0]));

    this.stored = names.filter((name) => needs.columns?.has(name) ?? true);
    const shown = names.map((name) =>
      this.stored.includes(name) ? `"${name}"` : `NULL::${columns[name].type} AS "${name}"`,
    );
    const rows = this.stored.length > 0 ? 'stored' : `range(${this.total}) AS numbers(rowid)`;
    if (this.stored.length > 0) await connection.run(`CREATE TABLE stored (${definitions(this.stored)})`);
    else this.loaded = this.total;
    await connection.run(`DROP TABLE positions;
      CREATE VIEW positions AS SELECT rowid AS id, ${shown.join(', ')} FROM ${rows}`);
    return needs;
  }

  /** Copies blocks until the table has at least `rows` rows, or all. */
  async load(rows = Infinity): Promise<void> {
    if (this.loaded === this.total) return;
    const columns = this.stored.map((name) => this.columns[name]);
    const chunk = this.duckdb.DuckDBDataChunk.create(columns.map(({ type }) => this.duckdb[type]));
    const appender = await this.connection.createAppender('stored');
    try {
      for (let next; this.loaded < rows && !(next = await this.unread.next()).done;) {
        const block = next.value;
        this.task.signal?.throwIfAborted();
        this.keys = undefined;
        for (let start = 0; start < block.rows; start += CHUNK_ROWS) {
          const end = Math.min(block.rows, start + CHUNK_ROWS);
          chunk.reset();
          chunk.setColumns(
            columns.map((column) => {
              const values = [];
              for (let row = start; row < end; row++) values.push(column.value(block, row));
              return values;
            }),
          );
          appender.appendDataChunk(chunk);
        }
        this.loaded += block.rows;
        this.task.onProgress?.({ task: 'loading', done: this.loaded, total: this.total });
      }
    } finally {
      appender.closeSync();
    }
  }

  private async *blocks(inputs: DataSet[]): AsyncGenerator<Block> {
    for (const input of inputs) {
      this.labels = await sourceLabels(input);
      for (let number = 0; number < input.blockCount; number++) yield await input.readBlock(number, this.task.signal);
    }
  }
}

/** DuckDB starts each message with the kind of error. */
function fromDuckDB(error: unknown, memoryLimit: string, scratch: string): unknown {
  if (error instanceof IgnError) return error;
  const { message } = error as Error;
  // DuckDB calls a full spill folder a lack of memory, and its appender gives causes without their kind.
  if (/No space left|not enough space on the disk|quota exceeded|max_temp_directory_size/i.test(message))
    return toIgnError({ code: 'ENOSPC' }, scratch);
  if (/Out of Memory|(?:could not|failed to) (?:allocate|pin) /i.test(message)) {
    const cause = `the query does not fit in ${memoryLimit}, even with spilling to disk; allow more with --memory-limit`;
    return new IgnError('SQL_FAILED', `SQL: ${cause}`, { kind: 'failure', cause: error });
  }
  const [, kind, text] = /^(?:Failed to [\w ]+: )?([A-Z][\w ]+) Error: (.*)/s.exec(message) ?? [];
  if (!kind) return error;
  const ours = ['IO', 'INTERNAL', 'FATAL', 'TransactionContext'].includes(kind);
  return new IgnError(ours ? 'SQL_FAILED' : 'BAD_SQL', `SQL: ${text.trim()}`, {
    kind: ours ? 'failure' : 'input',
    cause: error,
  });
}
