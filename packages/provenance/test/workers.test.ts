import { expect, test } from 'vitest';
import * as provenance from '../src/index.js';
import { formatTree } from '../src/publish/lineage.js';
import { tableRow } from '../src/publish/table.js';
import { sha256 } from '@ign-train/base/internal';
import { verifyGames, type Source } from '../src/index.js';
import { readWorkerStatement, signGames, signWorkerStatement, type Hardware } from '../src/internal.js';
import { source, workshop } from './workshop.js';

const igel = source('Igel 2.6.0', { evaluation: 'hce' });

/** A net whose data the stranger's key played, as the author's worker. */
async function netWithWorker(hardware?: Hardware, ran: Source = igel) {
  const w = await workshop();
  const worker = await readWorkerStatement(signWorkerStatement(sha256('run'), ran, { key: w.stranger.key, hardware }));
  const data = await w.data('data', { sources: [igel], workers: [{ worker, games: 10 }] });
  return { ...w, worker, manifest: await w.net('net', { training: [data] }) };
}

test("the author's key vouches for a worker's, and the worker's games count once", async () => {
  const w = await netWithWorker('rented');
  const report = await w.check('net');
  expect(report.violations).toEqual([]);
  expect(report.nets[0].sources).toMatchObject([{ positions: 1000 }]);
  expect(tableRow(w.manifest).quantity).toBe('1k d8');
  expect(formatTree(provenance.lineageOf(w.manifest))).toContain(`signed by ${w.worker.name}, rented hardware`);
  expect(await w.rules('net', { trust: [w.at('stranger.pub')] })).toEqual([4]);
});

test("rule 4 judges a worker's hardware and a revoked key; rule 1 its engine", async () => {
  const other = await netWithWorker('other');
  await provenance.signLineage(other.at('net'), other.author);
  expect((await other.check('net')).violations).toMatchObject([
    { rule: 4, message: expect.stringMatching(/^worker .*"other"/) },
  ]);

  const revoked = await netWithWorker('own');
  const policy = { ...(await provenance.loadPolicy('ign')), revokedKeys: [revoked.stranger.key.id] };
  expect(await revoked.rules('net', { policy })).toEqual([4]);

  expect(await (await netWithWorker('own', source('Stockfish 15.1'))).rules('net')).toEqual([1]);
});

test("the author can add a worker's missing hardware claim", async () => {
  const w = await netWithWorker();
  expect(await w.rules('net')).toEqual([4]);
  expect((await provenance.signLineage(w.at('net'), { key: w.author.key })).withoutHardware).toHaveLength(1);
  expect(await provenance.signLineage(w.at('net'), w.author)).toMatchObject({
    endorsed: [expect.stringMatching(/^worker/)],
    skipped: [],
  });
  expect(await w.rules('net')).toEqual([]);
  expect((await provenance.signLineage(w.at('net'), w.author)).endorsed).toEqual([]);
});

test('a signature on games holds for those games, that run and that key alone', async () => {
  const { worker, author, stranger } = await netWithWorker('own');
  const games = { first: 8, end: 16, sha256: sha256('games') };
  const signature = signGames(worker, games, stranger.key);
  const inOtherRun = await readWorkerStatement(signWorkerStatement(sha256('other run'), igel, stranger));
  expect(verifyGames(worker, games, signature)).toBe(true);
  expect(verifyGames(worker, { ...games, first: 0 }, signature)).toBe(false);
  expect(verifyGames(worker, { ...games, sha256: sha256('others') }, signature)).toBe(false);
  expect(verifyGames(inOtherRun, games, signature)).toBe(false);
  expect(verifyGames(worker, games, signGames(worker, games, author.key))).toBe(false);
});
