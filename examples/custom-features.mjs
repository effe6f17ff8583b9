// A feature set of one's own, with no C++: the usual 768 inputs, with one block of rows for a king on its own half
// of the board and another for a king that has crossed.
//   node examples/custom-features.mjs [OUT] [POSITIONS]
import { fileURLToPath } from 'node:url';
import { defineFeatureSet, loadNnueNet } from '@ign-train/nnue';
import { train } from 'ign-train';

defineFeatureSet({
  name: 'halves',
  orient: (colour, king) => (colour ? 56 : 0) ^ (king % 8 > 3 ? 7 : 0),
  bucket: (king) => (king < 32 ? 0 : 1),
  plane: (type, isEnemy) => type + (isEnemy ? 6 : 0),
});

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const [out = here('out/custom-features'), positions = 5e6] = process.argv.slice(2);
const { net, validationLoss } = await train({
  arch: 'halves_64x2-1',
  data: here('data/train-1.binpack'),
  out,
  parameters: { positions: Number(positions) },
});

const loaded = await loadNnueNet(net);
const value = loaded.evaluate('4k3/8/8/8/8/8/3Q4/4K3 w - - 0 1') * loaded.architecture.valueScale;
console.log(`${net}: validation loss ${validationLoss.toFixed(5)}; a queen up is worth ${Math.round(value)} cp`);
