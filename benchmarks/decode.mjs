// Positions decoded into columns per CPU second, on the example games. Every move is checked for legality.
// Run after `npm run build`.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { recycleBlock } from '../packages/core/dist/internal.js';
import { ChessFiles } from '../packages/chess/dist/index.js';
import { importChessData, openChessData } from '../packages/chess/dist/internal.js';

const games = fileURLToPath(new URL('../examples/data/train-1.binpack', import.meta.url));
const folder = mkdtempSync(join(tmpdir(), 'ign-decode-'));

/** The best of five passes, counting every thread of the process. */
async function measure(name, open) {
  let best = 0;
  for (let pass = 0; pass < 5; pass++) {
    const before = process.cpuUsage();
    let positions = 0;
    for await (const block of await open()) {
      positions += block.rows;
      recycleBlock(block); // As training does.
    }
    const { user, system } = process.cpuUsage(before);
    best = Math.max(best, positions / (user + system));
  }
  console.log(`${name.padEnd(18)} ${best.toFixed(2).padStart(6)} million positions a CPU second`);
}

try {
  await measure('binpack', () => new ChessFiles([games]));
  for (const [name, inPlace] of Object.entries({ 'binpack in place': true, 'stored games': false })) {
    await importChessData([games], join(folder, name), { inPlace });
    const set = await openChessData(join(folder, name));
    await measure(name, () => set);
  }
} finally {
  rmSync(folder, { recursive: true });
}
