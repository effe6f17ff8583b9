// The least code that gives a net: train on a file of games, then ask the net about a position.
//   node examples/train.mjs [OUT] [POSITIONS]
import { fileURLToPath } from 'node:url';
import { loadNnueNet } from '@ign-train/nnue';
import { train } from 'ign-train';

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const [out = here('out/train'), positions = 5e6] = process.argv.slice(2);

const { net, validationLoss } = await train({
  arch: 'chess768_64x2-1',
  data: here('data/train-1.binpack'),
  out,
  parameters: { positions: Number(positions) },
});

const loaded = await loadNnueNet(net);
const value = loaded.evaluate('4k3/8/8/8/8/8/3Q4/4K3 w - - 0 1') * loaded.architecture.valueScale;
console.log(`${net}: validation loss ${validationLoss.toFixed(5)}; a queen up is worth ${Math.round(value)} cp`);
