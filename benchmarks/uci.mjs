// Our own CPU time for each search over UCI, in self-play on one thread. The engine's time is not counted.
//   node benchmarks/uci.mjs ENGINE [CHECKOUT]      CHECKOUT is another built copy of ign-train, to compare with
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';

const [path, checkout = resolve(import.meta.dirname, '..')] = process.argv.slice(2);
const load = (entry) => import(pathToFileURL(resolve(checkout, `packages/chess/dist/${entry}.js`)));
const chess = { ...(await load('index')), ...(await load('internal')) };
const [WARM_UP, SEARCHES] = [8000, 8000];

for (const depth of [1, 3]) {
  const settings = chess.generateSettings({ depth }, false);
  const player = () => chess.UciEngine.start({ path, options: { Hash: 2 } });
  let [searches, start] = [0];
  for await (const { scores } of chess.selfPlay({ player, settings, threads: 1, first: 0 })) {
    searches += scores.length;
    if (searches >= WARM_UP) start ??= { searches, cpu: process.cpuUsage(), time: performance.now() };
    if (start && searches >= start.searches + SEARCHES) break;
  }
  const { user, system } = process.cpuUsage(start.cpu);
  const each = (microseconds) => (microseconds / (searches - start.searches)).toFixed(1);
  const elapsed = each(1000 * (performance.now() - start.time));
  console.log(
    `depth ${depth}: ${each(user + system)} us of CPU a search (${each(system)} in the kernel), ${elapsed} us elapsed`,
  );
}
