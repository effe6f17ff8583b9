// What a query needs, read from DuckDB's own plan of it.

export interface Needs {
  /** Undefined when the plan does not say. */
  columns?: Set<string>;
  /** Set when the query only filters and then takes this many rows, so a part of the data may be enough. */
  limit?: number;
  /** Set when the query only counts all rows, which the index has done. */
  countsAll?: boolean;
}

interface PlanNode {
  type: string;
  children?: PlanNode[];
  names?: string[];
  column_indexes?: { index?: number }[];
  expressions?: { type: string; qname?: { path: string[] }; filter?: object }[];
  groups?: object[];
  function_data?: { table?: string };
  limit_val?: { type: string; constant_integer?: number };
}

const ROW_BY_ROW = ['LOGICAL_PROJECTION', 'LOGICAL_FILTER', 'LOGICAL_GET'];

const descendants = (node: PlanNode): PlanNode[] =>
  (node.children ?? []).flatMap((child) => [child, ...descendants(child)]);

function countsAll([projection, aggregate, scan, ...more]: PlanNode[]): boolean {
  const isOfTable = scan?.function_data?.table === 'positions' && more.length === 0;
  if (!isOfTable || projection.type !== 'LOGICAL_PROJECTION' || aggregate.groups?.length) return false;
  const counts = aggregate.expressions ?? [];
  return (
    projection.expressions!.every(({ type }) => type === 'BOUND_REF') &&
    counts.length > 0 &&
    counts.every(
      ({ type, qname, filter }) => type === 'BOUND_AGGREGATE' && qname?.path.at(-1) === 'count_star' && !filter,
    )
  );
}

/** `json` is what json_serialize_plan gave for the query, without optimising. */
export function needsOf(json: string): Needs {
  const [root] = (JSON.parse(json).plans ?? []) as PlanNode[];
  if (!root) return {};
  const nodes = descendants(root);
  const scans = nodes.filter(({ type }) => type === 'LOGICAL_GET');
  const names = scans.flatMap(({ names = [], column_indexes = [] }) =>
    column_indexes.map(({ index = 0 }) => names[index]),
  );
  const stopsEarly = root.limit_val?.type === 'CONSTANT_VALUE' && nodes.every(({ type }) => ROW_BY_ROW.includes(type));
  const limit = stopsEarly ? (root.limit_val!.constant_integer ?? 0) : undefined;
  return { columns: new Set(names), limit, countsAll: countsAll([root, ...nodes]) };
}
