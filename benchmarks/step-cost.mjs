// What a training step must compute and move for each position, counted on one batch of real positions.
//   node benchmarks/step-cost.mjs DATA_SET
import { Board, loadRow } from '../packages/chess/dist/index.js';
import { IN_CHECK, NO_PIECE, TACTICAL } from '../packages/chess/dist/internal.js';
import { openDataSet } from '../packages/cli/dist/index.js';
import { Random } from '../packages/core/dist/internal.js';
import { parseArchitecture } from '../packages/nnue/dist/internal.js';

const BATCH = 16384;
/** A touched weight is read to be rounded, and then read and written with the word of its two moments. */
const BYTES_A_WEIGHT = 4 + 2 * 8;

const set = await openDataSet(process.argv[2]);
const random = new Random(1);
const boards = [];
for await (const block of set) {
  for (let row = 0; row < block.rows; row++) {
    const isQuiet = !(block.columns.flags[row] & (IN_CHECK | TACTICAL));
    if (isQuiet && random.float() < (2 * BATCH) / set.index.positions) boards.push(loadRow(block, row, new Board()));
  }
}
const batch = random.shuffle(boards).slice(0, BATCH);

for (const arch of ['halfkp_256x2-32-32', 'halfkav2_hm_1024x2-8-32']) {
  const { features, width, layers } = parseArchitecture(arch);
  const rows = batch.flatMap(({ squares, castling }) => {
    const mirror = castling ? 0 : 7 * random.below(2);
    const pieces = [...squares.subarray(0, 64).entries()].filter(([, piece]) => piece !== NO_PIECE);
    return [0, 1].flatMap((colour) => {
      const king = squares.indexOf(8 * colour + 5) ^ mirror;
      return pieces
        .map(([square, piece]) => features.row(colour, king, piece, square ^ mirror))
        .filter((row) => row >= 0);
    });
  });
  const dense = layers.reduce((sum, { inputs, outputs }) => sum + inputs * outputs, 0);
  const operations = Math.round((2 * rows.length * width) / batch.length + 3 * dense);
  const bytes = Math.round((new Set(rows).size * width * BYTES_A_WEIGHT) / batch.length);
  console.log(`${arch}: ${operations} additions and multiply-adds, and ${bytes} bytes of weights and moments`);
}
