import { copyFileSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { generateKeyFiles, loadSigningKey, readManifest, stretchesOf, type Signing } from '@ign-train/provenance';
import { expectToSurviveFullDisk, scratch } from 'test-support';
import { beforeAll, expect, test } from 'vitest';
import { DataSet } from '../src/index.js';
import { readCheckpoint, writeCheckpoint } from '../src/internal.js';
import { numberedSet, record } from './toy-training.js';

let sets: DataSet[];
let ann: Signing;
let bob: Signing;
const run = (job: object, training = sets) =>
  record(training, { positions: 1000, batch: 100, validateEvery: 500 }, job);

async function runUntil(stopAt: number, job: object, training = sets) {
  const stop = new AbortController();
  const lossAt = (step: number) => (step === stopAt && stop.abort(), 1);
  await expect(run({ ...job, lossAt, signal: stop.signal }, training)).rejects.toMatchObject({ code: 'ABORTED' });
}

beforeAll(async () => {
  sets = [await numberedSet(1000)];
  const key = async () => loadSigningKey((await generateKeyFiles(join(scratch(), 'key'))).privateKeyPath);
  ann = { key: await key(), hardware: 'rented' };
  bob = { key: await key(), hardware: 'own' };
});

test('each stretch keeps its signer and its hardware', async () => {
  const out = scratch();
  await runUntil(2, { out, signing: ann });
  await runUntil(4, { out, signing: { ...ann, hardware: 'own' } });
  await runUntil(6, { out, signing: bob });
  const { result } = await run({ out, signing: bob });
  expect(stretchesOf(await readManifest(result.net))).toMatchObject([
    { signer: ann.key!.id, hardware: 'rented', from: 0, to: 200 },
    { signer: ann.key!.id, hardware: 'own', from: 200, to: 400 },
    { signer: bob.key!.id, hardware: 'own', from: 400, to: 1000 },
  ]);
});

test("another's finished run is not signed again, even when its net's manifest is gone", async () => {
  const out = scratch();
  const { manifest, net } = (await run({ out, signing: ann })).result;
  const signed = readFileSync(manifest, 'utf8');
  expect((await run({ out, signing: bob })).warnings).toEqual([expect.stringContaining('this run had ended')]);
  expect(readFileSync(manifest, 'utf8')).toBe(signed);
  rmSync(manifest);
  await expect(run({ out, signing: bob })).rejects.toMatchObject({ code: 'OTHER_KEY' });
  await run({ out, signing: { ...ann, hardware: 'own' } });
  expect(stretchesOf(await readManifest(net))).toMatchObject([{ signer: ann.key!.id, hardware: 'rented' }]);
});

test('foreign weights in a checkpoint are refused, and without its manifest they are never measured', async () => {
  const job = { out: scratch(), signing: ann };
  await runUntil(3, job);
  const path = join(job.out, 'checkpoint.ckpt');
  const checkpoint = await readCheckpoint(path);
  checkpoint.state.tensors.digest[0] = 7;
  await writeCheckpoint(path, checkpoint);
  await expect(run(job)).rejects.toMatchObject({ code: 'WRONG_SUBJECT' });
  rmSync(`${path}.sigstore.json`);
  await runUntil(6, job);
  const { result, warnings } = await run(job);
  expect(warnings).toEqual([expect.stringContaining('unknown origin')]);
  const { predicate } = (await readManifest(result.net)).head;
  expect(predicate).toMatchObject({ evidence: 'declared', resumed: { sha256: expect.any(String) } });
});

test('a shard that is swapped before a resume gets into no checkpoint', async () => {
  const [{ folder }, other] = [await numberedSet(1200), await numberedSet(1200, { first: 5000 })];
  const out = scratch();
  await runUntil(3, { out }, [await DataSet.open(folder)]);
  copyFileSync(join(other.folder, 'shard-00002.arrow'), join(folder, 'shard-00002.arrow'));
  await expect(run({ out }, [await DataSet.open(folder)])).rejects.toMatchObject({ code: 'SHARD_CHANGED' });
  expect((await readCheckpoint(join(out, 'checkpoint.ckpt'))).progress!.positions).toBe(300);
});

test('a kill between moving a checkpoint and moving its manifest loses nothing', async () => {
  const job = { out: scratch(), signing: ann };
  const manifest = join(job.out, 'checkpoint.ckpt.sigstore.json');
  await runUntil(2, job);
  const older = readFileSync(manifest);
  await runUntil(5, job);
  renameSync(manifest, join(job.out, '.ign-next-checkpoint.sigstore.json'));
  writeFileSync(manifest, older);
  expect(await run(job)).toMatchObject({ warnings: [], result: { resumedAt: 500 } });
});

test('a disk that fills at any write gives one line, and the same call then ends in the same net', () =>
  expectToSurviveFullDisk(async (out) => {
    const { result, warnings } = await run({ out, signing: ann, checkpointEvery: 500, keepCheckpoints: true });
    return [readFileSync(result.checkpoint), warnings];
  }));
