import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { IgnError } from '@ign-train/base';
import { readManifest } from '@ign-train/provenance';
import { scratch } from 'test-support';
import { beforeAll, expect, test } from 'vitest';
import { type DataSet } from '../src/index.js';
import { readCheckpoint } from '../src/internal.js';
import { numberedSet, record } from './toy-training.js';

let sets: DataSet[];
let onCpu: Awaited<ReturnType<typeof record>>['result'];
const run = (job: object) =>
  record(sets, { positions: 2950, batch: 100, validateEvery: 1300 }, { checkpointEvery: 1000, ...job });
const savedPositions = async (out: string) => (await readCheckpoint(join(out, 'checkpoint.ckpt'))).progress!.positions;

beforeAll(async () => {
  sets = [await numberedSet(1000, { shardRows: 1000 })];
  onCpu = (await run({})).result;
});

test("steps in flight give the CPU's checkpoints, and the manifest names the device", async () => {
  let most = 0;
  const { result } = await run({ device: { onStep: ({ inFlight }) => (most = Math.max(most, inFlight)) } });
  expect(most).toBe(4);
  expect(readFileSync(result.checkpoint)).toEqual(readFileSync(onCpu.checkpoint));
  const { predicate } = (await readManifest(result.net)).head;
  expect(predicate).toMatchObject({ toolkit: { backend: 'toy', device: 'Toy card', driver: '1.0' } });
});

test.each([
  [1, 0],
  [20, 1000],
  [30, 2000],
])('a bit that flips in step %i stops the run, with %i positions saved', async (badStep, saved) => {
  const out = scratch();
  const onStep = ({ step, digest }) => step === badStep && (digest[0] ^= 1);
  await expect(run({ out, device: { onStep } })).rejects.toMatchObject({
    code: 'DEVICE_DIFFERS',
    message: expect.stringContaining(`tensor digest after step ${badStep};`),
  });
  expect(existsSync(join(out, 'checkpoint.ckpt')) ? await savedPositions(out) : 0).toBe(saved);
  expect((await run({ out })).result.sha256).toBe(onCpu.sha256);
});

test('a lost card leaves the checkpoint that was being written, and an interrupted one a guarded state', async () => {
  const out = scratch();
  function lose({ step }) {
    if (step === 11) throw new IgnError('DEVICE_LOST', 'gone');
  }
  await expect(run({ out, device: { onStep: lose } })).rejects.toMatchObject({ code: 'DEVICE_LOST' });
  expect(await savedPositions(out)).toBe(1000);
  const interrupt = (flip: number) => {
    const stop = new AbortController();
    const onStep = ({ step, digest }) => step >= 13 && (stop.abort(), (digest[0] ^= flip));
    return run({ out, device: { onStep }, signal: stop.signal });
  };
  await expect(interrupt(1)).rejects.toMatchObject({ code: 'DEVICE_DIFFERS' });
  await expect(interrupt(0)).rejects.toMatchObject({ code: 'ABORTED' });
  expect(await savedPositions(out)).toBeGreaterThanOrEqual(1300);
  expect(readFileSync((await run({ out })).result.checkpoint)).toEqual(readFileSync(onCpu.checkpoint));
});

test('saves by the clock survive a crash, and change no recorded byte', async () => {
  const job = { out: scratch(), checkpointMinutes: 1e-9 };
  await expect(run({ ...job, lossAt: (step) => (step === 4 ? NaN : 1) })).rejects.toMatchObject({ code: 'NAN_LOSS' });
  expect(await savedPositions(job.out)).toBeGreaterThanOrEqual(200);
  expect(readFileSync((await run({ ...job, device: {} })).result.checkpoint)).toEqual(readFileSync(onCpu.checkpoint));
});

test("a user's files in the folder are kept, and the run's own are not", async () => {
  const out = scratch();
  writeFileSync(join(out, 'metrics.jsonl'), 'mine');
  expect((await run({ out })).warnings).toEqual([expect.stringContaining('metrics.jsonl.bak')]);
  expect((await run({ out })).warnings).toEqual([]);
  expect(readFileSync(join(out, 'metrics.jsonl.bak'), 'utf8')).toBe('mine');
});
