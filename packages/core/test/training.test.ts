import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratch } from 'test-support';
import { expect, test } from 'vitest';
import { readCheckpoint } from '../src/internal.js';
import { scheduleAt } from '../src/train/schedule.js';
import { compareUnits } from '../src/train/units.js';
import { numberedSet, record } from './toy-training.js';

test.each([20, 35, 2000])('of %i rows, whole games are held out and never trained on', async (rows) => {
  const { ids, validation } = await record([await numberedSet(rows)], { positions: 5000 });
  const gamesOf = (list: number[]) => new Set(list.map((id) => Math.floor(id / 10)));
  expect(validation.length).toBeGreaterThanOrEqual(9);
  expect([...gamesOf(validation)].filter((game) => gamesOf(ids).has(game))).toEqual([]);
  expect(gamesOf([...ids, ...validation]).size).toBe(Math.ceil(rows / 10));
  expect(ids).toHaveLength(5000);
});

test('without games, fixed runs of rows are held out', async () => {
  const { ids, validation } = await record([await numberedSet(2000, { gameRows: 0 })], { positions: 4000 });
  expect(validation).toHaveLength(90);
  expect(new Set([...ids, ...validation]).size).toBe(1800);
  expect(new Set(ids).size).toBe(1710);
});

test('one game, or none that the filters keep, is an error that says so', async () => {
  await expect(record([await numberedSet(10)], {})).rejects.toThrow(/only one game.*--validation/);
  const filtered = await numberedSet(1, { first: 9 });
  await expect(record([filtered], {}, { validation: [await numberedSet(5)] })).rejects.toThrow(
    /filters leave none of its 1 positions for training/,
  );
  await expect(record([await numberedSet(5)], {}, { validation: [filtered] })).rejects.toThrow(/for validation/);
});

test('validation that is also training data is refused, by its games or its positions', async () => {
  const training = [await numberedSet(1000)];
  const run = async (first: number, gameRows: number, job = {}) =>
    record(training, { positions: 300 }, { validation: [await numberedSet(100, { first, gameRows })], ...job });
  await expect(run(980, 10)).rejects.toMatchObject({ code: 'SAME_GAMES', message: expect.stringContaining('(20% ') });
  await expect(run(930, 0)).rejects.toThrow(/70% of the validation positions.*--allow-repeats/);
  expect((await run(950, 0)).warnings).toEqual([expect.stringMatching(/50% of the validation positions/)]);
  expect((await run(1000, 10)).warnings).toEqual([]);
  expect((await run(900, 10, { allowRepeats: true })).warnings).toEqual([]);
});

test('the same games in two data sets of a stage are refused, unless they are weighted or in separate stages', async () => {
  const sets = [await numberedSet(1000), await numberedSet(200)];
  const run = (training: typeof sets, ...stages: object[][]) =>
    record(training, { positions: 300 }, { stages: stages.map((data) => ({ data })) });
  await expect(run(sets, [{ set: 0 }, { set: 1 }])).rejects.toMatchObject({ code: 'SAME_GAMES' });
  await expect(run(sets, [{ set: 0 }, { set: 0 }, { set: 1 }])).rejects.toMatchObject({ code: 'SAME_GAMES' });
  const gameless = [await numberedSet(1000, { gameRows: 0 }), await numberedSet(900, { gameRows: 0 })];
  await expect(run(gameless, [{ set: 0 }, { set: 1 }])).rejects.toThrow(/same positions \(90%/);
  expect((await run(sets, [{ set: 0 }, { set: 1, weight: 2 }])).ids).toHaveLength(300);
  expect((await run(sets, [{ set: 0 }], [{ set: 1 }])).ids).toHaveLength(300);
});

test('stages mix their own data by weight at their own rate, and resume anywhere to the same bytes', async () => {
  const sets = [await numberedSet(1000), await numberedSet(400, { first: 5000 })];
  const parameters = { batch: 64, schedule: 'constant', warmup: 0 };
  const stages = [
    {
      data: [
        { set: 0, weight: 1 },
        { set: 1, weight: 3 },
      ],
      parameters: { positions: 1000, learningRate: 0.5 },
    },
    {
      data: [
        { set: 0, weight: 999 },
        { set: 1, weight: 1 },
      ],
      parameters: { positions: '9k' },
    },
  ];
  const whole = await record(sets, parameters, { stages });
  const fromSecond = (ids: number[]) => ids.filter((id) => id >= 5000).length;
  expect(fromSecond(whole.ids.slice(0, 1000))).toBe(750);
  expect(Math.abs(fromSecond(whole.ids.slice(1000)) - 9)).toBeLessThanOrEqual(1);
  expect([whole.steps[15].learningRate, whole.steps[16].learningRate]).toEqual([0.5, 0.001]);

  for (const stopAt of [1, 14, 15, 16, 17, 100, 156]) {
    const out = scratch();
    const controller = new AbortController();
    const lossAt = (step: number) => (step === stopAt && controller.abort(), 1);
    await expect(record(sets, parameters, { stages, out, lossAt, signal: controller.signal })).rejects.toMatchObject({
      code: 'ABORTED',
    });
    const { result } = await record(sets, parameters, { stages, out });
    expect(result.resumedAt).toBeGreaterThan(0);
    expect(readFileSync(result.checkpoint)).toEqual(readFileSync(whole.result.checkpoint));
  }
});

test('a NaN loss stops the run, and the last good checkpoint survives', async () => {
  const sets = [await numberedSet(1000)];
  const job = { out: scratch(), checkpointEvery: 1000 };
  const parameters = { positions: 5000, batch: 100 };
  await expect(record(sets, parameters, { ...job, lossAt: (step) => (step === 27 ? NaN : 1) })).rejects.toMatchObject({
    code: 'NAN_LOSS',
  });
  expect((await readCheckpoint(join(job.out, 'checkpoint.ckpt'))).progress!.positions).toBe(2000);
  expect((await record(sets, parameters, job)).result.sha256).toBe((await record(sets, parameters)).result.sha256);
});

test('a checkpoint of another run, or with any byte changed, is refused', async () => {
  const sets = [await numberedSet(30)];
  const out = scratch();
  const { checkpoint } = (await record(sets, { positions: 50 }, { out })).result;
  await expect(record(sets, { positions: 50, seed: 2 }, { out })).rejects.toThrow(
    /belongs to a run with seed 1, not 2/,
  );
  await expect(record([await numberedSet(40)], { positions: 50 }, { out })).rejects.toThrow(/other training data/);
  const bytes = readFileSync(checkpoint);
  for (const offset of [0, 3, bytes.indexOf('learningRate') + 17, bytes.length - 1]) {
    writeFileSync(
      checkpoint,
      bytes.map((byte, i) => byte ^ (i === offset ? 0x41 : 0)),
    );
    await expect(readCheckpoint(checkpoint)).rejects.toMatchObject({ code: 'BAD_CHECKPOINT' });
  }
  writeFileSync(checkpoint, bytes.subarray(0, -1));
  await expect(readCheckpoint(checkpoint)).rejects.toThrow(/cut off/);
});

test('schedules warm up, then fall to their final rate', () => {
  const stage = {
    positions: 1,
    learningRate: 1,
    finalRateRatio: 0.01,
    drops: 2,
    warmup: 0.1,
    scoreWeight: 1,
    finalScoreWeight: 0.5,
  };
  const rates = (schedule, steps: number[]) =>
    steps.map((step) => +scheduleAt({ ...stage, schedule }, step, 101).learningRate.toFixed(4));
  expect(rates('cosine', [0, 10, 55, 100])).toEqual([0.0909, 1, 0.505, 0.01]);
  expect(rates('step', [10, 39, 41, 69, 71, 100])).toEqual([1, 1, 0.1, 0.1, 0.01, 0.01]);
  expect(rates('linear', [10, 55, 70, 100])).toEqual([1, 0.505, 0.34, 0.01]);
  expect(rates('exponential', [10, 55, 100])).toEqual([1, 0.1, 0.01]);
  expect(scheduleAt({ ...stage, schedule: 'constant' }, 50, 101)).toEqual({ learningRate: 1, scoreWeight: 0.75 });
});

test('validation runs as often as asked, on the data of each stage, and does not change the net', async () => {
  const sets = [await numberedSet(1000)];
  const validation = [await numberedSet(20, { first: 7000 }), await numberedSet(20, { first: 8000 })];
  const data = [{ set: 0 }];
  const stages = [
    { data, validation: [1], parameters: { positions: 400 } },
    { data, validation: [], parameters: { positions: 200, validateEvery: 100 } },
    { data, validation: [0], parameters: { positions: 200 } },
  ];
  const job = { stages, validation, checkpointEvery: 300 };
  const { validations, result, ids } = await record(sets, { batch: 100, validateEvery: 200 }, job);
  const { history } = (await readCheckpoint(result.checkpoint)).progress!;
  expect(history.map(({ positions }) => positions)).toEqual([200, 400, 500, 600, 800]);
  expect(validations.map(([id]) => Math.floor(id / 1000))).toEqual([8, 8, 0, 0, 7]);
  expect(ids.filter((id) => validations[2].includes(id))).toEqual([]);
  expect((await record(sets, { batch: 100 }, job)).result.sha256).toBe(result.sha256);
  await expect(record(sets, { positions: '1b', batch: 100, validateEvery: 1 })).rejects.toThrow(/limit of 10000/);
});

test('a run whose loss ends far above its start fails, again and again, and names the learning rate', async () => {
  const sets = [await numberedSet(1000)];
  const out = scratch();
  const run = (job: object) => record(sets, { positions: 3000, batch: 100, learningRate: 2 }, job);
  for (let again = 0; again < 2; again++) {
    const diverging = run({ out, lossAt: (step: number) => step });
    await expect(diverging).rejects.toMatchObject({
      code: 'DIVERGED',
      message: expect.stringContaining('learning rate of 2 '),
    });
  }
  expect(readdirSync(out).filter((name) => name.endsWith('.net'))).toEqual([]);
  const recovered = await run({ lossAt: (step: number) => (step > 1 && step < 20 ? 9 : 1) });
  expect(recovered.warnings).toEqual([expect.stringMatching(/may be diverging: the loss has risen from 1.00 to/)]);
});

test('data sets are refused when their fitted scales show a wrong unit, and get a warning short of that', async () => {
  function set(name: string, scoreUnit: number, scale: number, games = 300) {
    const folder = join(scratch(), name);
    mkdirSync(folder);
    writeFileSync(join(folder, 'index.json'), '{}');
    return { folder, scale, index: { scoreUnit, games, positions: 9000 } } as never;
  }
  async function compare(sets: never[], allowUnfit = false) {
    const warnings: string[] = [];
    await compareUnits(sets, async (one) => Reflect.get(one, 'scale'), {
      allowUnfit,
      onWarning: (line) => warnings.push(line),
    });
    return warnings;
  }
  const a = set('a', 100, 200);
  expect(await compare([a, set('b', 100, 250), set('c', 208, 420), set('few', 100, 900, 3)])).toEqual([]);
  await expect(compare([a, set('b', 100, 416)])).rejects.toThrow(/200 in .*a, 416 in .*b.*--score-unit.*--allow-unfit/);
  expect(await compare([a, set('b', 100, 416)], true)).toHaveLength(1);
  expect(await compare([a, set('b', 100, 416, 50)])).toHaveLength(1);
  expect(await compare([a, set('b', 100, 125)])).toEqual([expect.stringMatching(/125 in .*b, 200 in .*a/)]);
});
