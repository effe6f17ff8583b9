// What each kernel of the GPU's step must do for one batch. `bytes` cross the card's memory if each array is read or
// written once. `cachedBytes` are what walking the lists reads, which the cache should serve. `operations` are additions
// and multiply-adds. gpu.mjs prints them beside the times.

const sum = (values) => values.reduce((total, value) => total + value, 0);

/** Of a weight with its moments. */
const stateBytes = ({ moments }) => 4 * (1 + moments.length);

/** `touched` has each row that the batch used, with its number of views. */
export function costsOf({ sizes, plan, tables, layers, parameters, hasByteRows, groupSums }, touched) {
  const { capacity: positions, width, segment } = sizes;
  const views = 2 * positions;
  const groups = positions / sizes.group;
  const rows = touched.map(({ row, views }) => {
    const table = tables.findLast(({ firstRow }) => row >= firstRow);
    return { views, rounded: table !== tables[0] && hasByteRows ? 1 : 2, state: stateBytes(table.own) };
  });
  const overRows = (each, list = rows) => width * sum(list.map(each));
  const long = rows.filter((row) => row.views > segment);
  const short = rows.filter((row) => row.views <= segment);
  const entries = sum(rows.map((row) => row.views));
  const gradientBytes = plan.hasByteGradients ? 1 : 2;
  const gradients = views * width * gradientBytes;
  const inputs = positions * sizes.inputs;
  const firstProduct = inputs * sizes.outputs;
  const laterProducts = positions * sum(layers.slice(1).map((layer) => layer.inputs * layer.outputs));
  const units = positions * 8 * sum(plan.operations.map(({ kind, size }) => (kind === 'slice' ? 0 : size)));
  const shared = 4 * plan.sharedRows * width;
  const dense = (sizes.outputBuckets + 1) * groupSums;
  const costs = {
    countBuckets: { bytes: 40 * positions },
    placePositions: { bytes: 76 * positions },
    decode: { bytes: 32 * positions + 4 * entries },
    planRows: { bytes: 8 * sizes.rows + 16 * rows.length },
    roundWeights: { bytes: overRows((row) => 4 + row.rounded) + shared + 6 * dense },
    accumulate: {
      bytes: overRows((row) => row.rounded) + 4 * entries + views * width + inputs * sizes.digits,
      cachedBytes: overRows((row) => row.views * row.rounded),
      operations: entries * width,
    },
    firstSums: { bytes: inputs * sizes.digits, operations: firstProduct * sizes.digits },
    head: { bytes: units, operations: 2 * laterProducts },
    laterWeightSums: { bytes: units / 2, operations: laterProducts },
    firstWeightSums: { bytes: inputs + 4 * groups * groupSums, operations: firstProduct },
    listViews: { bytes: 8 * entries },
    firstGradients: { bytes: views * width + gradients, operations: firstProduct },
    sumSegments: {
      bytes: gradients + overRows(() => 8, long),
      cachedBytes: gradients + overRows((row) => row.views * gradientBytes, long),
      operations: views * width + overRows((row) => row.views, long),
    },
    learnRows: {
      bytes: gradients + overRows((row) => 2 * row.state) + overRows(() => 8, long) + 2 * shared,
      cachedBytes: overRows((row) => row.views * gradientBytes, short),
      operations: overRows((row) => row.views, short),
    },
    learnFactors: { bytes: shared + (6 * shared * 17) / 64 },
    learnRest: { bytes: 8 * shared + 4 * groups * groupSums + 24 * dense },
    lookAhead: { bytes: 16 * sum(parameters.map(({ slow }) => slow?.length ?? 0)) },
  };
  return { costs, floorBytes: overRows((row) => 4 + 2 * row.state) };
}
