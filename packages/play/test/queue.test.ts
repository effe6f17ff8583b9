import { execFileSync } from 'node:child_process';
import { appendFileSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { sha256, sha256File } from '@ign-train/base/internal';
import type { GameRecord } from '@ign-train/chess';
import { generateSettings } from '@ign-train/chess/internal';
import { chess } from '@ign-train/engine';
import { receiveRecord } from '@ign-train/play/internal';
import * as provenance from '@ign-train/provenance';
import { keyIds, readWorkerStatement, signWorkerStatement } from '@ign-train/provenance/internal';
import { verifyGames } from '@ign-train/provenance';
import { audit, generate, rescore, work, type GenerateOptions, type WorkOptions } from 'ign-train';
import { cli, posixOnly, repository, scratch, startCli, systemProgram } from 'test-support';
import { beforeAll, expect, test, vi, type TestContext } from 'vitest';
import { Inbox } from '../src/queue/inbox.js';
import { makeDelivery, runId, runOf } from '../src/queue/protocol.js';
import { parseAddress } from '../src/queue/redis.js';
import { orderGames } from '../src/queue/games.js';
import { kill, redisServer } from './redis-server.js';
import { fileWith, newFolder, recordsOf, statementOf, toyEngine } from '../../cli/test/toy-engine.js';

const usual = { engine: 'builtin', seed: 1, depth: 1, positions: 2400, maxPlies: 20, repeatTable: 1, threads: 1 };
const usualFlags = '--engine builtin --seed 1 --depth 1 --positions 2400 --max-plies 20 --repeat-table 1'.split(' ');
const keys = scratch();
const [keyFile, pub] = ['key', 'pub'].map((type) => (name: string) => join(keys, `${name}.${type}`));
const signingOf = async (name: string) => ({
  key: await provenance.loadSigningKey(keyFile(name)),
  hardware: 'rented' as const,
});
const digestOf = (folder: string) => sha256File(join(folder, 'index.json'));
const until = (condition: () => unknown) => vi.waitUntil(condition, { timeout: 150_000, interval: 20 });
const linesOf = (path: string) => (existsSync(path) ? readFileSync(path, 'utf8').split('\n').filter(Boolean) : []);
const ledgerOf = (folder: string) => linesOf(join(folder, 'workers.jsonl'));
const gamesOf = async (folder: string) => (await recordsOf(folder)).map((record) => JSON.stringify(record));
const sharesOf = async (folder: string) => (await statementOf(folder)).workers!.map(({ games }) => games);

let local: Awaited<ReturnType<typeof generate>>;
beforeAll(async () => {
  for (const name of ['author', 'one', 'two']) await provenance.generateKeyFiles(join(keys, name));
  local = await generate({ ...usual, out: newFolder() });
});

/** Starts work in this process that stops with the test at the latest. */
function stoppable<T>(context: TestContext, start: (signal: AbortSignal) => Promise<T>) {
  const controller = new AbortController();
  const done = start(controller.signal);
  const settled = Promise.allSettled([done]);
  const stop = async () => void (controller.abort(), await settled);
  context.onTestFinished(stop);
  return { done, stop };
}

const worker = (context: TestContext, queue: string, name: string, more: Partial<WorkOptions> = {}) =>
  stoppable(context, async (signal) =>
    work({ queue, engine: 'builtin', threads: 1, signing: await signingOf(name), signal, ...more }),
  );

const coordinator = (context: TestContext, queue: string, out: string, more: Partial<GenerateOptions> = {}) =>
  stoppable(context, async (signal) =>
    generate({
      ...usual,
      queue,
      out,
      trust: [pub('one'), pub('two')],
      signing: await signingOf('author'),
      signal,
      ...more,
    }),
  );

test('a worker, Redis and the coordinator are killed in turn, and the data is that of a local run', async (context) => {
  posixOnly(context);
  const redis = await redisServer(context);
  const out = newFolder();
  const start = (args: string[]) => {
    const child = startCli([...args, '--queue', redis.url, '--hardware', 'rented']);
    context.onTestFinished(() => kill(child));
    return child;
  };
  const killed = start([
    'generate',
    ...usualFlags,
    '--out',
    out,
    '--key',
    keyFile('author'),
    '--trust',
    pub('one'),
    pub('two'),
  ]);
  const { client } = redis;
  const hasJobs = () => client.llen('ign-train:games:wait');
  // While the coordinator is frozen, the first worker can play only the first ranges, which are too few to end the run.
  await until(hasJobs);
  killed.kill('SIGSTOP');
  const first = start(['worker', '--engine', 'builtin', '--threads', '1', '--key', keyFile('one')]);
  await until(async () => (await client.llen('ign-train:deliveries')) > 2);
  await kill(first);
  killed.kill('SIGCONT');
  await until(() => ledgerOf(out).length > 2);
  await redis.restart();
  await until(hasJobs);
  await kill(killed);
  appendFileSync(join(out, 'workers.jsonl'), '{"version":1,"fr');

  const second = worker(context, redis.url, 'two');
  let [reports, restarted] = [0, Promise.resolve()];
  const onProgress = () => void (++reports === 2 && (restarted = redis.restart()));
  const result = await coordinator(context, redis.url, out, { onProgress }).done;
  await restarted;
  await second.stop();
  expect(await digestOf(out)).toBe(await digestOf(local.out));
  const shares = await sharesOf(out);
  expect([shares.length, shares[0] + shares[1]]).toEqual([2, result.games]);
  const policy = 'own-data:ign-train';
  const report = await provenance.checkNets([out], { policy, trust: [pub('author')], data: [out] });
  expect(report.violations).toEqual([]);
  expect(report.nets[0].sources).toMatchObject([{ positions: usual.positions }]);
  expect(await audit({ data: out, engine: 'builtin', games: 5, threads: 1 })).toMatchObject({ passed: true });
});

test("a dead worker's range is taken over, and Redis is left empty of games", async (context) => {
  const { url, client } = await redisServer(context);
  const { Worker } = await import('bullmq');
  const dead = new Worker('games', null, { connection: client, prefix: 'ign-train', lockDuration: 500 });
  const out = newFolder();
  const run = coordinator(context, url, out, { positions: 300 });
  expect(await until(() => dead.getNextJob('token'))).toMatchObject({ data: { first: 0 } });
  await dead.close(true);

  const { games } = await worker(context, url, 'one', { once: true }).done;
  expect(games).toBeGreaterThanOrEqual((await run.done).games);
  expect(await gamesOf(out)).toEqual((await gamesOf(local.out)).slice(0, (await run.done).games));
  expect(await client.keys('ign-train:games:*-*[0-9]')).toEqual([]);

  const [{ statement }, receipt] = ledgerOf(out).map((line) => JSON.parse(line));
  const digest = sha256(`${(await gamesOf(out)).slice(0, 8).join('\n')}\n`);
  const signer = await readWorkerStatement(statement);
  expect(verifyGames(signer, { first: 0, end: 8, sha256: digest }, receipt.signature)).toBe(true);
});

test('a run that workers began keeps their statements when it is finished locally', async (context) => {
  const { url } = await redisServer(context);
  const out = newFolder();
  worker(context, url, 'one');
  const onProgress = ({ done }: { done: number }) => {
    if (done > 150) throw new Error('stop here');
  };
  await expect(coordinator(context, url, out, { onProgress }).done).rejects.toThrow('stop here');
  const played = linesOf(
    join(
      out,
      readdirSync(out).find((name) => name.startsWith('unfinished'))!,
    ),
  ).length;
  await generate({ ...usual, out, positions: 400 });
  expect(await sharesOf(out)).toEqual([played]);
});

test('a worker refuses another binary, net, option or book, and a run that does not trust it', async (context) => {
  const { url } = await redisServer(context);
  const [engine, net] = [toyEngine({ evalFile: true, levels: true }), fileWith('a.nnue', 'a net')];
  coordinator(context, url, newFolder(), { engine, net, trust: [pub('one')] });
  const refusals: [string, Partial<WorkOptions>, RegExp][] = [
    ['one', { engine: toyEngine({ evalFile: true, levels: true }, 'another build') }, /its engine binary/],
    ['one', { net: fileWith('a.nnue', 'another net') }, /its net/],
    ['one', { options: { 'Skill Level': 3 } }, /its engine options/],
    ['one', { book: fileWith('book.epd', '4k3/pppp4/8/8/8/8/PPPP4/4K3 w - -\n') }, /its book/],
    ['two', { net: fileWith('renamed.nnue', 'a net') }, /does not accept the key/],
  ];
  for (const [name, more, cause] of refusals) {
    await expect(worker(context, url, name, { engine, net, ...more }).done).rejects.toThrow(cause);
  }
});

test('the coordinator drops what is untrusted, altered or impossible', async () => {
  const settings = generateSettings(usual, false);
  const { identity: own } = await chess.openEngine(usual);
  const order = orderGames(chess, { identity: own, settings });
  const records = (await recordsOf(local.out)).slice(0, 8);
  async function deliveryBy(name: string, games = records, identity = own) {
    const signing = await signingOf(name);
    const statement = signWorkerStatement(runId(runOf(order)), identity, signing);
    return makeDelivery({ ...signing, statement, worker: await readWorkerStatement(statement) }, 0, games);
  }
  const warnings: string[] = [];
  const trusted = new Set(await keyIds([pub('one'), pub('two')]));
  const inbox = new Inbox(order, trusted, { onWarning: (text) => warnings.push(text) });
  const open = (text: string) => inbox.open(text, () => true);
  const honest = await deliveryBy('one');
  expect((await open(honest))?.records).toEqual(records);

  const dropped: [string, RegExp][] = [
    ['null\n', /malformed/],
    [await deliveryBy('author'), /not trusted/],
    [honest.replace('"attempt":0', '"attempt":1'), /did not sign/],
    [await deliveryBy('one', records.slice(1).concat(records[0])), /no longer accepted: its game 0/],
  ];
  for (const [text, cause] of dropped)
    expect([await open(text), warnings.pop()]).toEqual([undefined, expect.stringMatching(cause)]);
  expect(await open(honest)).toBeUndefined();
  await expect(open(await deliveryBy('two', records, { engine: { name: 'Other 1' } }))).rejects.toThrow(
    'no trusted worker is left',
  );

  const [record] = records;
  const faults: [Partial<GameRecord>, string][] = [
    [{ opening: records[1].opening }, 'does not follow from the seed'],
    [{ moves: record.moves.replace(/\S+$/, 'a1h7') }, 'illegal move'],
    [{ scores: record.scores.with(0, 'high') }, 'malformed score'],
    [{ scores: [] }, 'not a whole record'],
    [{ result: '1-0', end: 'ply limit' }, 'does not fit'],
  ];
  for (const [change, cause] of faults) {
    expect(() => receiveRecord(chess, JSON.stringify({ ...record, ...change }), 0, settings)).toThrow(cause);
  }
});

test('the commands work over TLS with a password, and never show it', async (context) => {
  const [key, certificate, password] = [join(keys, 'tls.key'), join(keys, 'tls.crt'), 'hush/hush'];
  const request =
    'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=redis -addext subjectAltName=IP:127.0.0.1';
  execFileSync(systemProgram(context, 'openssl'), [...request.split(' '), '-keyout', key, '-out', certificate], {
    stdio: 'ignore',
  });
  const { port } = await redisServer(context, (port) => [
    ...['--port', '0', '--tls-port', port, '--tls-key-file', key, '--tls-cert-file', certificate],
    ...['--tls-auth-clients', 'no', '--requirepass', password],
  ]);
  const [out, env] = [newFolder(), { NODE_EXTRA_CA_CERTS: certificate }];
  const url = (secret: string) => `rediss://:${encodeURIComponent(secret)}@127.0.0.1:${port}/2`;
  const workerFlags = ['worker', '--engine', 'builtin', '--threads', '1', '--key', keyFile('one'), '--once', '--queue'];
  const results = await Promise.all([
    cli(
      ['generate', ...usualFlags, '--positions', '300', '--queue', url(password), '--trust', pub('one'), '--out', out],
      { env },
    ),
    cli([...workerFlags, url('')], { env: { ...env, IGN_TRAIN_QUEUE_PASSWORD: password } }),
    cli([...workerFlags, url('hush-wrong')], { env }),
  ]);
  expect(results).toMatchObject([
    { status: 0, stderr: expect.stringContaining('does not claim own or rented hardware') },
    { status: 0 },
    { status: 2, stderr: expect.stringContaining('the password is wrong') },
  ]);
  const files = readdirSync(out).map((name) => readFileSync(join(out, name), 'latin1'));
  expect(JSON.stringify([results, files, await statementOf(out)])).not.toContain('hush');
});

test('bad arguments and an absent Redis are refused at once', async (context) => {
  const redis = await redisServer(context);
  await redis.kill();
  await expect(worker(context, redis.url, 'one').done).rejects.toMatchObject({ code: 'QUEUE_FAILED' });
  await expect(worker(context, redis.url, 'one', { signing: {} }).done).rejects.toMatchObject({ code: 'NO_KEY' });
  await expect(generate({ ...usual, out: newFolder(), queue: redis.url })).rejects.toThrow('needs --trust');
  await expect(generate({ ...usual, out: newFolder(), trust: [pub('one')] })).rejects.toThrow('none is given');
  for (const url of [
    '',
    'http://:hush@host',
    'redis://:hush/hush@host',
    'redis://me:1#hush@host',
    'redis://:%hush@host',
  ]) {
    expect(() => parseAddress(url)).toThrow(/^the queue must be (?!.*hush)/);
  }
});

test('workers play Reversi too, and the data is that of a local run', async (context) => {
  const { url } = await redisServer(context);
  const run = { game: 'reversi', engine: 'builtin', seed: 1, depth: 1, positions: 1500, threads: 1 } as const;
  const [here, there] = [newFolder(), newFolder()];
  const queued = coordinator(context, url, there, { ...run, maxPlies: undefined, repeatTable: undefined });
  await expect(worker(context, url, 'one').done).rejects.toThrow('differs in its game');
  worker(context, url, 'one', { game: 'reversi' });
  const { games } = await queued.done;
  expect(await digestOf(there)).toBe(await digestOf((await generate({ ...run, out: here })).out));
  expect(await sharesOf(there)).toEqual([games]);
});

test('a Redis that is out of memory gives one line, and the same call resumes', async (context) => {
  const { url, client } = await redisServer(context);
  const out = newFolder();
  let filled: Promise<unknown> | undefined;
  const onProgress = ({ done }: { done: number }) => done > 0 && (filled ??= client.config('SET', 'maxmemory', '1'));
  const first = worker(context, url, 'one');
  const full = { code: 'QUEUE_FAILED', message: expect.stringMatching(/^redis:\S+ Redis is out of memory[^\n]*$/) };
  await expect(coordinator(context, url, out, { onProgress }).done).rejects.toMatchObject(full);
  await first.stop();
  expect(readdirSync(out).filter((name) => name.startsWith('unfinished-'))).toHaveLength(1);

  await client.config('SET', 'maxmemory', '0');
  worker(context, url, 'two');
  const { games } = await coordinator(context, url, out).done;
  expect(await digestOf(out)).toBe(await digestOf(local.out));
  expect((await sharesOf(out)).reduce((sum, share) => sum + share)).toBe(games);
});

test.for([{ depth: 1 }, { static: true, neighbours: 2 }])(
  'workers rescore with %j, and the data is that of a local run',
  async (labels, context) => {
    const { url } = await redisServer(context);
    const run = { data: local.out, engine: 'builtin', ...labels };
    const there = { ...run, out: newFolder(), queue: url, trust: [pub('one')], signing: await signingOf('author') };
    const queued = stoppable(context, (signal) => rescore({ ...there, signal }));
    const batches = Math.ceil(usual.positions / 64);
    expect((await worker(context, url, 'one', { once: true }).done).games).toBeGreaterThanOrEqual(batches);
    await queued.done;
    expect(await digestOf(there.out)).toBe(
      await digestOf((await rescore({ ...run, threads: 1, out: newFolder() })).out),
    );
    expect(await sharesOf(there.out)).toEqual([batches]);
    const audited = await audit({ data: there.out, parent: local.out, engine: 'builtin', games: 3, threads: 1 });
    expect(audited.differences).toEqual([]);
  },
);

test('a worker that Redis keeps refusing says so and stops', async (context) => {
  const { url, client } = await redisServer(context);
  await client.acl('SETUSER', 'limited', 'on', '>hush', '~*', '&*', '+@all', '-evalsha', '-eval');
  coordinator(context, url, newFolder());
  const refused = worker(context, url.replace('//', '//limited:hush@'), 'one').done;
  await expect(refused).rejects.toMatchObject({ code: 'QUEUE_FAILED', message: expect.stringContaining('NOPERM') });
});

test('a stored data set with a worker still opens, and its ledger names that worker', async () => {
  const folder = join(repository, 'packages/cli/test/fixtures/queued-v1');
  const [{ statement }, range] = ledgerOf(folder).map((line) => JSON.parse(line));
  const { head } = await readWorkerStatement(statement);
  expect(range.worker).toBe(head.id);
  expect((await statementOf(folder)).workers).toMatchObject([{ statement: head.id, games: 1 }]);
});
