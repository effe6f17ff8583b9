import { Random, type Block, allocateBlock, keptRows, type Plies } from '@ign-train/core/internal';
import { expect, test } from 'vitest';
import { Board } from '../src/board/board.js';
import { reversiCodec, reversiDecoders } from '../src/data/codec.js';
import { packGames, reversiColumns } from '../src/data/layout.js';

function randomGames(random: Random, count: number) {
  const games = Array.from({ length: count }, () => {
    const positions = [];
    for (let board: Board | undefined = Board.start; board; board = board.play(positions.at(-1)!.move)!.nextTurn()) {
      const moves = board.moves();
      const score = random.below(4) ? 30 * random.float() : 2 * random.below(9);
      positions.push({ board, move: moves[random.below(moves.length)], score, exact: board.empties < 9, result: 0 });
    }
    return positions;
  });
  return packGames(games, 70_000);
}

const bytesOf = ({ buffer, byteOffset, byteLength }: ArrayBufferView) => Buffer.from(buffer, byteOffset, byteLength);

/** Gives the bytes for each row. */
async function expectRoundTrip(plies: Plies): Promise<number> {
  const encoder = reversiCodec.encoder(reversiColumns);
  encoder.add(plies, 0, plies.rows);
  const bytes = Buffer.from(encoder.finish());
  const rows = keptRows(reversiColumns, plies);
  const back: Block = await reversiDecoders[reversiCodec.format](bytes, { rows: rows.rows }, '', reversiColumns);
  for (const [name, column] of Object.entries(rows.columns))
    expect(bytesOf(back.columns[name]).equals(bytesOf(column)), name).toBe(true);
  return bytes.length / rows.rows;
}

test('games come back exactly, with passes, and with positions left out', async () => {
  const random = new Random(1);
  const games = randomGames(random, 60);
  expect(await expectRoundTrip(games)).toBeLessThan(8);
  const gapped = {
    ...games,
    columns: { ...games.columns, kept: new Uint8Array(games.rows).map(() => random.below(2)) },
  };
  await expectRoundTrip(gapped);
  await expectRoundTrip(keptRows(reversiColumns, gapped));
});

test('so does any noise', async () => {
  const random = new Random(2);
  const noise = allocateBlock(reversiColumns, 500);
  for (const column of Object.values(noise.columns)) column.forEach((_, at) => (column[at] = random.uint32()));
  noise.columns.score.set([-0, 0, -0, Infinity]);
  await expectRoundTrip(noise);
});
