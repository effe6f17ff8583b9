// The check of a 100 MB net with 1,000 ancestor statements, against hashing that net and verifying those signatures.
//   node benchmarks/check.mjs
import { execFileSync } from 'node:child_process';
import { randomBytes, sign, verify } from 'node:crypto';
import { mkdirSync, mkdtempSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { sha256, sha256File } from '../packages/base/dist/internal.js';
import * as provenance from '../packages/provenance/dist/index.js';

const GENERATIONS = 10;
const DATA_SETS = 99;
const ROUNDS = 7;

async function build(folder, signing) {
  let net;
  for (let generation = 0; generation < GENERATIONS; generation++) {
    const training = [];
    for (let i = 0; i < DATA_SETS + Number(generation === 0); i++) {
      const data = join(folder, `data-${generation}-${i}`);
      mkdirSync(data);
      writeFileSync(join(data, 'index.json'), data);
      // One taught data set joins each generation to the last. Each would carry the whole lineage, and be slow to make.
      const teacher = i === 0 ? net : undefined;
      const source = {
        evidence: 'measured',
        engine: {
          name: `Igel ${teacher ? '2.9.0' : '2.6.0'} 64 BMI2`,
          sha256: sha256('igel'),
          options: { Hash: 16 },
        },
        teacher: teacher && { sha256: teacher.sha256, evidence: 'file' },
        depth: 8,
        seed: i,
        positions: 1e8,
        filters: { minPly: 7, quiet: true },
      };
      const claims = { game: 'chess', positions: 1e8, sources: [source], teachers: teacher ? [teacher] : [] };
      training.push((await provenance.writeDataSetManifest(data, claims, signing)).manifest);
    }
    writeFileSync(join(folder, 'net'), randomBytes(generation === GENERATIONS - 1 ? 1e8 : 100));
    const facts = { architecture: 'any', parameters: { batch: 16384 }, toolkit: { version: '1' }, positionsSeen: 1e9 };
    const claims = { generation: `ign-${generation}`, training, ...facts };
    net = (await provenance.writeNetManifest(join(folder, 'net'), claims, signing)).manifest;
  }
  return net;
}

/** In milliseconds. CPU time counts all threads. */
async function timed(work) {
  const [startCpu, start] = [process.cpuUsage(), performance.now()];
  await work();
  const { user, system } = process.cpuUsage(startCpu);
  return { wall: performance.now() - start, cpu: (user + system) / 1000 };
}

async function check(folder) {
  const report = await provenance.checkNets([join(folder, 'net')], { trust: [join(folder, 'key.pub')] });
  if (!report.accepted) throw new Error(provenance.formatReport(report));
}

async function compare(folder) {
  await provenance.generateKeyFiles(join(folder, 'key'));
  const key = await provenance.loadSigningKey(join(folder, 'key.key'));
  const { statements } = await build(folder, { key, hardware: 'own' });
  const payloads = [...statements.values()].map(({ body }) => Buffer.from(JSON.stringify(body)));
  const signatures = payloads.map((payload) => sign('sha256', payload, key.privateKey));
  const floor = async () => {
    await sha256File(join(folder, 'net'));
    payloads.forEach((payload, i) => verify('sha256', payload, key.publicKey, signatures[i]));
  };
  const times = { 'hash and verify': [], check: [], 'first check in a process': [] };
  for (let round = 0; round < ROUNDS; round++) {
    times['hash and verify'].push(await timed(floor));
    times.check.push(await timed(() => check(folder)));
    times['first check in a process'].push(
      JSON.parse(execFileSync(process.execPath, [fileURLToPath(import.meta.url), folder])),
    );
  }
  const median = (list, clock) => list.map((time) => time[clock]).sort((a, b) => a - b)[ROUNDS >> 1];
  console.log(
    `${statements.size - 1} ancestors, a manifest of ${statSync(join(folder, 'net.sigstore.json')).size} bytes`,
  );
  for (const [name, list] of Object.entries(times)) {
    const figures = ['wall', 'cpu'].map((clock) => {
      const ratio = median(list, clock) / median(times['hash and verify'], clock);
      return `${median(list, clock).toFixed(0)} ms ${clock} (${ratio.toFixed(2)}x)`;
    });
    console.log(`${name}: ${figures.join(', ')}`);
  }
}

if (process.argv[2]) {
  console.log(JSON.stringify(await timed(() => check(process.argv[2]))));
} else {
  const folder = mkdtempSync(join(tmpdir(), 'ign-check-'));
  await compare(folder).finally(() => rmSync(folder, { recursive: true }));
}
