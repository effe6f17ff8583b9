// How many cores playing at depth 8 one coordinator keeps up with. A worker replays prepared, signed ranges through a Redis
// on loopback, and the coordinator's CPU time for a game is set against the engine's. Needs Linux and redis-server.
// Usage, after `npm run build`: node benchmarks/coordinator.mjs [ENGINE [GAMES]]
import { fork, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { sha256 } from '../packages/base/dist/internal.js';
import * as chess from '../packages/chess/dist/index.js';
import { chessGame } from '../packages/chess/dist/internal.js';
import { generate } from '../packages/cli/dist/index.js';
import * as provenance from '../packages/provenance/dist/index.js';
import { selfPlay } from '../packages/play/dist/internal.js';
import { readWorkerStatement, signGames, signWorkerStatement } from '../packages/provenance/dist/internal.js';

const require = createRequire(new URL('../packages/play/', import.meta.url));
const { Worker } = require('bullmq');
const { Redis } = require('ioredis');
const RANGE = 8;
const game = chessGame();

/** Plays legal moves at random, which cost the coordinator as much as good ones and take no time to prepare. */
async function randomPlayer() {
  let board;
  return {
    name: 'random',
    newGame: async () => (board = undefined),
    close: async () => {},
    async search({ fen, moves }) {
      if (!board) {
        board = chess.parseFen(fen);
        for (const move of moves) board.play(chess.parseUciMove(board, move));
      }
      const [legal, hash] = [chess.listMoves(board), board.keyLo >>> 0];
      const move = legal[hash % legal.length];
      board.play(move);
      return { move: chess.makeUciMove(move), score: { unit: 'cp', value: (hash % 601) - 300 } };
    },
  };
}

/** The worker's process: prepares all its deliveries once the run is announced, and then only sends them. */
async function replay({ url, keyPath, games }) {
  const redis = new Redis(url, { maxRetriesPerRequest: null });
  let announcement;
  while (!(announcement = await redis.get('ign-train:announcement'))) await sleep(100);
  const { run } = JSON.parse(announcement);
  const id = sha256(JSON.stringify(run));
  const key = await provenance.loadSigningKey(keyPath);
  const statement = signWorkerStatement(id, run.identity, { key, hardware: 'own' });
  const worker = await readWorkerStatement(statement);
  const deliveries = new Map();
  for (let first = 0; first < games; first += RANGE) {
    const range = { first, end: first + RANGE };
    let lines = '';
    for await (const record of selfPlay(game, { player: randomPlayer, settings: run.settings, threads: 1, ...range })) {
      lines += `${JSON.stringify(record)}\n`;
    }
    const signature = signGames(worker, { ...range, sha256: sha256(lines) }, key);
    deliveries.set(first, `${JSON.stringify({ run: id, first, statement, signature })}\n${lines}`);
  }
  const send = ({ data }) =>
    deliveries.has(data.first) ? redis.rpush('ign-train:deliveries', deliveries.get(data.first)) : sleep(1000);
  new Worker('games', send, { connection: redis, prefix: 'ign-train', concurrency: 128 });
}

/** CPU seconds of the children that have ended. */
function childSeconds() {
  const [user, system] = readFileSync('/proc/self/stat', 'utf8').split(') ')[1].split(' ').slice(13, 15).map(Number);
  return (user + system) / 100;
}

async function measureEngine(engine, games = 12) {
  const { player } = await game.openEngine({ engine });
  const settings = game.generateSettings({ depth: 8 }, { hasBook: false });
  const opening = childSeconds();
  const idle = await player({ chess960: false });
  await idle.close();
  const startUp = childSeconds() - opening;
  let plies = 0;
  for await (const { scores } of selfPlay(game, { player, settings, threads: 1, first: 0, end: games }))
    plies += scores.length;
  return {
    name: idle.name,
    seconds: (childSeconds() - opening - 2 * startUp) / games,
    plies: Math.round(plies / games),
  };
}

async function startRedis(folder) {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  await once(probe.close(), 'close');
  const child = spawn('redis-server', ['--bind', '127.0.0.1', '--port', port, '--save', ''], { cwd: folder });
  for (let log = ''; !/ready to accept/i.test(log);) log += await once(child.stdout, 'data');
  return { child, url: `redis://127.0.0.1:${port}` };
}

async function main([engine = '/usr/games/stockfish', count = 10_000]) {
  const games = Number(count);
  const peer = await measureEngine(engine);
  const folder = mkdtempSync(join(tmpdir(), 'ign-bench-'));
  const { child: server, url } = await startRedis(folder);
  const redis = new Redis(url);
  const info = async (field) => Number(new RegExp(`${field}:(.*)`).exec(await redis.info())[1]);
  const redisSeconds = async () => (await info('used_cpu_sys')) + (await info('used_cpu_user'));
  const { privateKeyPath, publicKeyPath } = await provenance.generateKeyFiles(join(folder, 'key'));
  const replayer = fork(new URL(import.meta.url));
  replayer.send({ url, keyPath: privateKeyPath, games });
  try {
    let start;
    const result = await generate({
      engine,
      depth: 8,
      maxPlies: peer.plies,
      positions: Math.round(games * peer.plies * 0.6),
      out: join(folder, 'data'),
      queue: url,
      trust: [publicKeyPath],
      signing: { key: await provenance.loadSigningKey(privateKeyPath) },
      onProgress: ({ done }) =>
        (start ??= done > 0 ? { cpu: process.cpuUsage(), time: performance.now(), redis: redisSeconds() } : undefined),
    });
    const { user, system } = process.cpuUsage(start.cpu);
    const costs = {
      "coordinator's CPU time": (user + system) / 1e6,
      "Redis's CPU time": (await redisSeconds()) - (await start.redis),
      'elapsed time': (performance.now() - start.time) / 1000,
    };
    console.log(
      `${peer.name} at depth 8: ${Math.round(1000 * peer.seconds)} ms of CPU for a game of ${peer.plies} plies`,
    );
    console.log(`${result.games} games replayed, ${result.positions} positions kept`);
    for (const [label, seconds] of Object.entries(costs)) {
      const each = seconds / result.games;
      console.log(`${label}: ${Math.round(1e6 * each)} us a game, enough for ${Math.round(peer.seconds / each)} cores`);
    }
    console.log(`Redis's peak memory: ${((await info('used_memory_peak')) / 1e6).toFixed(1)} MB`);
  } finally {
    redis.disconnect();
    replayer.kill();
    server.kill();
    rmSync(folder, { recursive: true });
  }
}

if (process.send) process.once('message', replay);
else await main(process.argv.slice(2));
