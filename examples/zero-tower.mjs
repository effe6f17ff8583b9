// A zero net of one's own: a residual tower. Its ONNX file plays in `engine`, `match` and `play` like any other.
//   node examples/zero-tower.mjs [OUT] [POSITIONS]
import { fileURLToPath } from 'node:url';
import { defineZeroNet } from '@ign-train/zero';
import { train } from 'ign-train';

const [BLOCKS, CHANNELS] = [2, 16];

defineZeroNet({
  name: 'zero-tower',
  build({ conv, dense, relu, add }, board) {
    let planes = relu(conv('stem', board, CHANNELS, 3));
    for (let block = 0; block < BLOCKS; block++) {
      const inner = relu(conv(`block${block}a`, planes, CHANNELS, 3));
      planes = relu(add(planes, conv(`block${block}b`, inner, CHANNELS, 3)));
    }
    return { moves: conv('moves', planes, 12, 1), value: dense('value', relu(dense('judgement', planes, 32)), 1) };
  },
});

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const [out = here('out/zero-tower'), positions = 200e3] = process.argv.slice(2);
const { net, backend, quantisation } = await train({
  arch: 'zero-tower',
  data: here('data/validation.binpack'),
  out,
  parameters: { positions: Number(positions), batch: 128 },
});
const accuracy = 100 * Number(quantisation.policyAccuracy);
console.log(`${net}: trained on ${backend}; policy accuracy ${accuracy.toFixed(1)}%`);
