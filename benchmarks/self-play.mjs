// Simulations a second in self-play on one thread: one leaf at a time, against leaves batched across games.
//   node benchmarks/self-play.mjs NET.onnx [SECONDS]
import { selfPlay } from '../packages/chess/dist/index.js';
import { generateSettings, treeSearchDefaults } from '../packages/chess/dist/internal.js';
import { treePlayers } from '../packages/engine/dist/internal.js';
import { loadZeroNet } from '../packages/zero/dist/index.js';
import { TREE_DEFAULTS } from '../packages/zero/dist/internal.js';

const [path, seconds = 10] = process.argv.slice(2);
const net = await loadZeroNet(path);
const settings = generateSettings({ ...treeSearchDefaults, nodes: 100 }, false);

async function simulationsPerSecond(Games) {
  const start = treePlayers(net, { Games });
  let simulations = 0;
  async function counted(variant) {
    const player = await start(variant);
    const search = player.search.bind(player);
    player.search = (request) => search(request).then((result) => ((simulations += result.nodes), result));
    return player;
  }
  const stop = new AbortController();
  const games = selfPlay({
    player: Object.assign(counted, start),
    settings,
    threads: 1,
    first: 0,
    signal: stop.signal,
  });
  const playing = (async () => {
    while (!(await games.next()).done);
  })().catch((error) => stop.signal.aborted || Promise.reject(error));
  const after = (wait) => new Promise((resolve) => setTimeout(() => resolve([simulations, performance.now()]), wait));
  const [[warm, from], [all, to]] = [await after(3000), await after(1000 * seconds)];
  stop.abort();
  await playing;
  return Math.round((1000 * (all - warm)) / (to - from));
}

const [single, batched] = [await simulationsPerSecond(1), await simulationsPerSecond(TREE_DEFAULTS.Games)];
console.log(`one leaf ${single}, ${TREE_DEFAULTS.Games} games ${batched}: ${(batched / single).toFixed(2)} times`);
