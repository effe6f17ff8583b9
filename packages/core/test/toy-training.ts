import { scratch } from 'test-support';
import { expect } from 'vitest';
import { DataSet, type ModelFamily } from '../src/index.js';
import { DataSetWriter, makePlan, trainInFolder } from '../src/internal.js';

/** Rows that are only their own number. Those whose number ends in 9 fail the filter. */
export async function numberedSet(rows: number, { first = 0, gameRows = 10, shardRows = 300 } = {}) {
  const folder = scratch();
  const columns = { id: { type: 'uint32' }, game: { type: 'uint32' } } as const;
  const writer = DataSetWriter.create(folder, { game: 'test', scoreUnit: 1, columns }, shardRows);
  const id = Uint32Array.from({ length: rows }, (_, row) => first + row);
  await writer.append({ rows, columns: { id, game: id.map((_, row) => (gameRows ? row / gameRows : 0)) } });
  await writer.commit({ games: gameRows && Math.ceil(rows / gameRows) });
  return DataSet.open(folder);
}

export const sampler = {
  words: 1,
  keyWords: 1,
  select({ block, rows }, samples: Uint32Array) {
    const kept = rows.map((row) => block.columns.id[row]).filter((id) => id % 10 !== 9);
    samples.set(kept);
    return kept.length;
  },
};

/** The same arithmetic as `record`'s own model. On a `card` it takes steps in flight, and calls `card.onStep` after each. */
function toyModel(state, card) {
  const digest = state?.tensors.digest.slice() ?? new Uint32Array(1);
  let queue: Promise<unknown> = Promise.resolve();
  let inFlight = 0;
  const whenIdle = <T>(value: T) => (expect(inFlight).toBe(0), value);
  return {
    backend: card ? 'toy' : 'test',
    ...(card && { device: { name: 'Toy card', driver: '1.0' }, stepsInFlight: 4 }),
    step(samples, { step }) {
      inFlight++;
      return (queue = queue.then(async () => {
        await new Promise(setImmediate);
        for (const id of samples) digest[0] = Math.imul(digest[0], 31) + id;
        card?.onStep?.({ step, digest, inFlight });
        inFlight--;
        return 1;
      }));
    },
    loss: async () => whenIdle(1),
    save: () => whenIdle({ tensors: { digest: digest.slice() }, metadata: {} }),
    export: async () => ({ bytes: new Uint8Array(digest.buffer), report: {}, warnings: [] }),
  };
}

/** A model that only remembers what it was shown. */
export async function record(
  training: DataSet[],
  parameters,
  { stages = [{ data: [{ set: 0 }] }], lossAt = (() => 1) as (step: number) => number, device, ...job } = {} as never,
) {
  const seen = {
    steps: [] as { ids: number[]; learningRate: number }[],
    validation: [] as number[],
    validations: [] as number[][],
    warnings: [] as string[],
  };
  const family = {
    game: 'test',
    numerics: 1,
    parameterSchemas: {},
    runsOnDevices: true,
    extension: () => '.net',
    defaults: () => ({}),
    sampler: () => sampler,
    createModel({ state, device: name }) {
      if (device) return toyModel(state, name && device);
      const digest = state?.tensors.digest ?? new Uint32Array(1);
      let steps = 0;
      return {
        backend: 'test',
        async step(samples, { step, learningRate }) {
          seen.steps.push({ ids: [...samples], learningRate });
          for (const id of samples) digest[0] = Math.imul(digest[0], 31) + id;
          return lossAt((steps = step));
        },
        loss: async (samples) => (seen.validations.push((seen.validation = [...samples])), lossAt(steps)),
        save: () => ({ tensors: { digest }, metadata: {} }),
        export: async () => ({ bytes: new Uint8Array(digest.buffer), report: {}, warnings: [] }),
      };
    },
  } as unknown as ModelFamily;
  const plan = await makePlan(
    family,
    { arch: 'test', ...parameters },
    stages,
    training.map(({ index }) => index.positions),
  );
  const onWarning = (message: string) => seen.warnings.push(message);
  const result = await trainInFolder({
    family,
    plan,
    training,
    validation: [],
    threads: 1,
    device: device && 'opencl',
    out: scratch(),
    toolkitVersion: '0',
    onWarning,
    ...job,
  });
  return { ...seen, ids: seen.steps.flatMap(({ ids }) => ids), result };
}
