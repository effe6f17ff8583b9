// A sample's SQL is signed, and run again by whoever verifies it. So it may depend on nothing but the rows.
import type { DuckDBConnection } from '@duckdb/node-api';
import { IgnError } from '@ign-train/base';

/** DuckDB takes these for constant, though they differ from day to day or from machine to machine. */
const UNSTEADY = ['age', 'current_localtime', 'current_localtimestamp', 'version'];
/** Functions that are written like columns. */
const KEYWORD = /^(current_\w+|localtime(stamp)?)$/;
/** DuckDB does not count what these make against its memory limit. */
const UNBOUNDED = ['repeat', 'lpad', 'rpad', 'range', 'generate_series', 'list_resize', 'array_resize', 'bitstring'];
/** Every other table function reads files or the database's own state. */
const TABLES = ['seq_scan', 'range', 'generate_series', 'unnest'];

interface Uses {
  functions: Set<string>;
  tables: Set<string>;
  samples: boolean;
}

interface Node {
  type?: unknown;
  function?: Node;
  function_name?: string;
  column_names?: string[];
  qname?: { path: string[] };
  sample?: object;
}

/** Walks a syntax tree, which still has what binding folds away, or a plan, which has what views stand for. */
function collect(value: unknown, uses: Uses, isTable = false): void {
  if (typeof value !== 'object' || value === null) return;
  const node = value as Node;
  const name = (node.function_name ?? node.qname?.path.at(-1))?.toLowerCase();
  if (name) (isTable || node.type === 'LOGICAL_GET' ? uses.tables : uses.functions).add(name);
  const column = node.column_names?.at(-1)?.toLowerCase() ?? '';
  if (KEYWORD.test(column)) uses.functions.add(column);
  uses.samples ||= !!node.sample || node.type === 'LOGICAL_SAMPLE';
  for (const child of Object.values(node)) collect(child, uses, child === node.function);
}

function refuse(what: string, advice: string): never {
  throw new IgnError('BAD_SQL', `SQL: a sample cannot use ${what}, ${advice}`);
}

async function usesOf(connection: DuckDBConnection, serialise: string, sql: string): Promise<Uses> {
  const text = (await connection.runAndReadAll(`SELECT ${serialise}`, [sql])).getRows()[0][0];
  const tree = JSON.parse(String(text));
  if (tree.error) throw new IgnError('BAD_SQL', `SQL: ${tree.error_message}`);
  const uses = { functions: new Set<string>(), tables: new Set<string>(), samples: false };
  collect(tree, uses);
  return uses;
}

/** Those whose value is not decided by their arguments, and the macros that call one. */
async function unsteadyFunctions(connection: DuckDBConnection): Promise<(name: string) => boolean> {
  const listed = await connection.runAndReadAll(`SELECT function_name, macro_definition FROM duckdb_functions()
    WHERE (stability <> 'CONSISTENT' OR macro_definition IS NOT NULL) AND function_name <> 'error'`);
  const functions = listed.getRows() as [string, string | null][];
  const names = new Set(UNSTEADY);
  const isUnsteady = (name: string): boolean => names.has(name) || KEYWORD.test(name);
  for (let known = 0; known < names.size;) {
    known = names.size;
    for (const [name, macro] of functions)
      if (macro === null || macro.toLowerCase().split(/\W+/).some(isUnsteady)) names.add(name);
  }
  return isUnsteady;
}

/** With `allowsChance`, for the samples of sampler 1, it refuses only what would harm the machine that replays them. */
export async function requireRepeatable(
  connection: DuckDBConnection,
  sql: string,
  allowsChance: boolean,
): Promise<void> {
  const isUnsteady = await unsteadyFunctions(connection);
  for (const serialise of ['json_serialize_sql($1::VARCHAR)', 'json_serialize_plan($1::VARCHAR, optimize := false)']) {
    const { functions, tables, samples } = await usesOf(connection, serialise, sql);
    const table = [...tables].find((name) => !TABLES.includes(name));
    if (table) refuse(table, 'which reads something other than the positions');
    const unbounded = UNBOUNDED.find((name) => functions.has(name));
    if (unbounded) refuse(unbounded, 'whose result no memory limit bounds');
    const chance = samples ? 'SAMPLE' : [...functions].find(isUnsteady);
    if (chance && !allowsChance)
      refuse(chance, 'which would not give a verifier the same rows; for a random share, use --positions or --weight');
  }
}
