// How long a stopped training takes to reach its next step, with 1, 10 and 100 times the data and the work done.
//   node benchmarks/resume.mjs
// The data is the example games, as 4, 40 and 400 shards of a million positions. They are hard links to one file, so they
// take no room and are read from the page cache.
import { linkSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { importData, train } from '../packages/cli/dist/index.js';

const scratch = mkdtempSync(join(tmpdir(), 'ign-resume-'));

function repeated(source, copies) {
  const folder = join(scratch, `data-${copies}`);
  const index = JSON.parse(readFileSync(join(source, 'index.json'), 'utf8'));
  const shards = Array.from({ length: copies }, (_, number) => ({ ...index.shards[0], file: `${number}.arrow` }));
  mkdirSync(folder);
  for (const { file } of shards) linkSync(join(source, index.shards[0].file), join(folder, file));
  writeFileSync(join(folder, 'index.json'), JSON.stringify({ ...index, shards, positions: copies * shards[0].rows }));
  return folder;
}

/** Stops the run once it has seen `positions`. Gives the seconds to that step, and to the checkpoint that follows. */
async function runUntil(positions, options) {
  const [stop, started, times] = [new AbortController(), performance.now(), []];
  const lap = () => times.push(((performance.now() - started) / 1000).toFixed(2));
  const onProgress = ({ task, done }) => {
    if (task !== 'training' || done < positions || stop.signal.aborted) return;
    lap();
    stop.abort();
  };
  await train({ ...options, signal: stop.signal, onProgress }).catch((error) => {
    if (error.code !== 'ABORTED') throw error;
  });
  lap();
  return times;
}

try {
  const games = fileURLToPath(new URL('../examples/data/train-1.binpack', import.meta.url));
  const { folder } = await importData([games], join(scratch, 'games'));
  console.log(
    '| Size | Shards | Positions done | Seconds to the next step | To the next checkpoint |\n| --- | --- | --- | --- | --- |',
  );
  for (const times of [1, 10, 100]) {
    const done = times * 50_000;
    const options = {
      ...{ arch: 'chess768_32x2-1', data: repeated(folder, 4 * times), out: join(scratch, `run-${times}`) },
      parameters: { positions: 1e9 },
    };
    await runUntil(done, options);
    console.log(`| ${[times, 4 * times, done, ...(await runUntil(0, options))].join(' | ')} |`);
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
