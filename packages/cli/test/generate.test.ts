import { once } from 'node:events';
import { appendFileSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { sha256, sha256File } from '@ign-train/base/internal';
import { NO_SCORE } from '@ign-train/chess/internal';
import { generateKeyFiles, loadSigningKey, readManifest, writeNetManifest } from '@ign-train/provenance';
import { audit, generate, rescore, type GenerateOptions } from 'ign-train';
import { cli, cliJson, posixOnly, scratch, startCli, systemProgram } from 'test-support';
import { beforeAll, describe, expect, test } from 'vitest';
import { isRunning, loggedProcesses } from '../../chess/test/processes.js';
import { fileWith, newFolder, rowsOf, statementOf, toyEngine } from './toy-engine.js';

const engine = toyEngine();
const digestOf = (folder: string) => sha256File(join(folder, 'index.json'));

async function run(options: Partial<GenerateOptions> = {}) {
  const warnings: string[] = [];
  const usual = {
    engine,
    seed: 1,
    depth: 2,
    positions: 150,
    maxPlies: 80,
    threads: 1,
    repeatTable: 1,
    out: newFolder(),
  };
  return { ...(await generate({ ...usual, onWarning: (text) => warnings.push(text), ...options })), warnings };
}

let usualRows: Awaited<ReturnType<typeof rowsOf>>;
beforeAll(async () => void (usualRows = await rowsOf((await run()).out)));

test('Stockfish gives the same bytes at any thread count, and a statement of what was measured', async (context) => {
  const stockfish = systemProgram(context, 'stockfish');
  const out = newFolder();
  const flags = [
    '--engine',
    stockfish,
    '--nodes',
    '300',
    '--positions',
    '250',
    '--seed',
    '5',
    '--variant',
    'dfrc',
    '--max-plies',
    '80',
  ];
  const result = await cliJson(['generate', ...flags, '--repeat-table', '1', '--threads', '2', '--out', out]);
  const again = await run({
    engine: stockfish,
    depth: undefined,
    nodes: 300,
    positions: 250,
    seed: 5,
    variant: 'dfrc',
  });
  expect(await digestOf(again.out)).toBe(await digestOf(out));
  expect((await statementOf(out)).sources).toMatchObject([
    {
      ...{ evidence: 'measured', nodes: 300, seed: 5, positions: 250, games: result.games, deterministic: true },
      engine: {
        name: expect.stringMatching(/^Stockfish/),
        sha256: await sha256File(stockfish),
        options: { Threads: '1' },
      },
    },
  ]);
  expect(await audit({ data: out, engine: stockfish, threads: 1 })).toMatchObject({ passed: true, positions: 250 });
});

test('the filters hold, each can be lifted, and neighbouring seeds share no game', async () => {
  const [kept, all, next] = [
    await run({ randomPlies: 1, positions: 800 }),
    await run({ randomPlies: 2, minPly: 0, quietOnly: false, repeatTable: 0 }),
    await run({ seed: 2 }),
  ];
  const rows = await rowsOf(kept.out);
  expect(rows).toHaveLength(800);
  expect(rows.filter(({ ply, flags }) => ply < 7 || flags !== 0)).toEqual([]);
  expect(new Set(rows.map(({ fen }) => fen.split(' ', 4).join())).size).toBe(800);
  expect(Math.min(kept.skipped.early, kept.skipped.noisy, kept.skipped.repeated)).toBeGreaterThan(0);
  expect(Object.values(all.skipped)).toEqual([0, 0, 0, 0, 0, 0]);
  const first = new Set(usualRows.map(({ fen }) => fen));
  expect((await rowsOf(next.out)).filter(({ fen }) => first.has(fen))).toEqual([]);
});

describe('resuming', () => {
  const flags = (out: string, path = engine) => [
    'generate',
    '--engine',
    path,
    '--seed',
    '1',
    '--depth',
    '2',
    '--out',
    out,
    '--threads',
    '2',
    '--repeat-table',
    '1',
    '--max-plies',
    '80',
    '--positions',
  ];

  test.for(['SIGINT', 'SIGKILL'] as const)(
    'after %s: no engine is left, the shards are fit for use, and the bytes come out the same',
    async (signal, context) => {
      if (signal === 'SIGINT') posixOnly(context);
      const [out, log] = [newFolder(), join(scratch(), 'log')];
      const stubborn = toyEngine({ log, stubborn: true });
      const child = startCli([...flags(out, stubborn), '1b']);
      await expect
        .poll(() => existsSync(join(out, 'manifest.sigstore.json')), { timeout: 60_000, interval: 5 })
        .toBe(true);
      child.kill(signal);
      expect(await once(child, 'exit')).toEqual(signal === 'SIGINT' ? [3, null] : [null, signal]);
      await expect.poll(() => loggedProcesses(log).filter(isRunning), { timeout: 10_000 }).toEqual([]);

      const held = (await rowsOf(out)).length;
      expect(held).toBeGreaterThan(1000);
      const positions = held + 300;
      expect(await run({ engine: stubborn, out, positions })).toMatchObject({ positions, resumedFrom: held });
      expect(await digestOf(out)).toBe(await digestOf((await run({ engine: stubborn, positions })).out));
      expect(readdirSync(out).filter((name) => !/^(shard-|index|manifest)/.test(name))).toEqual([]);
    },
  );

  test('games that are in no shard yet are not played again, even if the last is cut off', async () => {
    const [out, controller] = [newFolder(), new AbortController()];
    const onProgress = ({ done }: { done: number }) => done > 150 && controller.abort();
    await expect(run({ out, positions: 500, signal: controller.signal, onProgress })).rejects.toThrow('aborted');
    appendFileSync(join(out, readdirSync(out)[0]), '{"game":');
    const reports: number[] = [];
    await run({ out, positions: 500, onProgress: ({ done }) => reports.push(done) });
    expect(reports[0]).toBeGreaterThan(150);
    expect(await digestOf(out)).toBe(await digestOf((await run({ positions: 500 })).out));
  });

  test('a finished run is left alone, and is not mixed with another', async () => {
    const keys = await Promise.all(
      ['mine', 'other'].map(async (name) =>
        loadSigningKey((await generateKeyFiles(join(scratch(), name))).privateKeyPath),
      ),
    );
    const { out } = await run({ signing: { key: keys[0] } });
    const manifest = readFileSync(join(out, 'manifest.sigstore.json'));
    await run({ out });
    await expect(run({ out, depth: 3 })).rejects.toThrow('depth was 2 and is now 3');
    await expect(run({ out, positions: 200 })).rejects.toThrow('already holds 150 positions');
    await expect(run({ out, signing: { key: keys[1] } })).rejects.toMatchObject({ code: 'OTHER_KEY' });
    expect(readFileSync(join(out, 'manifest.sigstore.json'))).toEqual(manifest);
    appendFileSync(join(out, 'shard-00000.games'), 'x');
    await expect(run({ out })).rejects.toMatchObject({ code: 'SHARD_CHANGED' });
  });
});

describe('a faulty engine', () => {
  test.for(['crash', 'illegal'])('is restarted after one %s, and the data is the same', async (fault) => {
    const faulty = await run({ engine: toyEngine({ fault, faultAt: 60, once: join(scratch(), 'done') }) });
    expect(faulty.warnings).toEqual([expect.stringContaining('restarting')]);
    expect(await rowsOf(faulty.out)).toEqual(usualRows);
  });

  test('that keeps failing ends the command, and leaves no process', async () => {
    const log = join(scratch(), 'log');
    const flags = ['--depth', '1', '--positions', '100', '--threads', '1', '--out', newFolder()];
    const { status, stderr } = await cli([
      'generate',
      '--engine',
      toyEngine({ fault: 'illegal', faultAt: 40, log }),
      ...flags,
    ]);
    expect([status, stderr]).toEqual([
      3,
      expect.stringMatching(/giving up after 3 restarts: Toy 1.0 played the illegal move "e1e8"/),
    ]);
    expect(loggedProcesses(log).filter(isRunning)).toEqual([]);
  });

  test('that gives no scores, clamps them or rolls dice is found out', async () => {
    await expect(run({ engine: toyEngine({ fault: 'scoreless' }), maxPlies: 5 })).rejects.toThrow(
      'skipped: 250 missing',
    );
    await expect(run({ engine: toyEngine({ clamp: 200 }) })).rejects.toMatchObject({ code: 'SCORES_CLAMPED' });
    const dice = await run({ engine: toyEngine({ fault: 'dice' }) });
    expect((await statementOf(dice.out)).sources[0].deterministic).toBe(false);
  });
});

describe('the teacher net', () => {
  const teacherOf = async (options: Partial<GenerateOptions>) => {
    const { out, warnings } = await run({ positions: 10, ...options });
    return { ...(await statementOf(out)).sources[0].teacher, manifest: await readManifest(out), warnings };
  };

  test('is recorded with its lineage, however it is given', async () => {
    const net = fileWith('my net.nnue', 'weights');
    const { manifest } = await writeNetManifest(net, { training: [], parameters: {} });
    const loader = toyEngine({ evalFile: true });
    for (const given of [{ net }, { options: { evalfile: net } }]) {
      const teacher = await teacherOf({ engine: loader, ...given });
      expect(teacher).toMatchObject({
        evidence: 'file',
        sha256: sha256('weights'),
        statement: manifest.head.id,
        warnings: [],
      });
      expect(teacher.manifest.statements.has(manifest.head.id)).toBe(true);
    }
    await expect(run({ engine: loader, net, options: { EvalFile: fileWith('b', '') } })).rejects.toThrow('two nets');
  });

  test('is measured in a binary only if its bytes are there', async () => {
    const embedding = toyEngine({}, 'these weights');
    expect(await teacherOf({ engine: embedding, net: fileWith('a', 'these weights') })).toMatchObject({
      evidence: 'binary',
    });
    expect(await teacherOf({ engine: embedding, net: fileWith('b', 'other weights') })).toMatchObject({
      evidence: 'declared',
      warnings: [expect.stringContaining('not in its binary')],
    });
  });
});

test('rescoring keeps the positions, names their parent apart from the scorer, and resumes', async () => {
  const { out: data } = await run({ positions: 600 });
  const options = { data, engine: toyEngine({ name: 'Other 2', style: 5 }), depth: 3, out: newFolder(), threads: 2 };
  const controller = new AbortController();
  const onProgress = ({ task, done }: { task: string; done: number }) =>
    task === 'rescoring' && done > 100 && controller.abort();
  await expect(rescore({ ...options, signal: controller.signal, onProgress })).rejects.toThrow('aborted');
  expect((await rescore(options)).resumedFrom).toBeGreaterThan(100);

  const [before, after] = [await rowsOf(data), await rowsOf(options.out)];
  const kept = (rows: typeof before) => rows.map(({ fen, result, ply, game }) => [fen, result, ply, game]);
  expect(kept(after)).toEqual(kept(before));
  expect(after.filter(({ score }, row) => score !== before[row].score && score !== NO_SCORE).length).toBeGreaterThan(
    500,
  );
  expect(await statementOf(options.out)).toMatchObject({
    parents: [{ sha256: await digestOf(data), statement: (await readManifest(data)).head.id }],
    sources: [{ supplies: 'scores', engine: { name: 'Other 2' }, depth: 3, positions: 600 }],
  });
  expect(await audit({ data: options.out, engine: options.engine })).toMatchObject({ passed: true, positions: 600 });
  expect(await audit({ data: options.out, engine: toyEngine({ name: 'Other 2' }), games: 1 })).toMatchObject({
    passed: false,
  });
});
