import { Random, type Block, type Layout, allocateBlock, keptRows, type Plies } from '@ign-train/core/internal';
import { availableBackends } from '@ign-train/kernels';
import { nativeGamesDecoder } from '@ign-train/kernels/internal';
import { expect, test } from 'vitest';
import { CHESS_COLUMNS } from '../src/data/columns.js';
import { ChessFiles } from '../src/data/read.js';
import { chessCodec, decodeGamesBlock } from '../src/stored/codec.js';
import { decodeGames } from '../src/stored/decode.js';
import { randomGames, VALIDATION } from './data-support.js';

const natives = availableBackends().flatMap((backend) => nativeGamesDecoder(backend) ?? []);

function encode(plies: Plies, layout: Layout = CHESS_COLUMNS): Buffer {
  const encoder = chessCodec.encoder(layout);
  encoder.add(plies, 0, plies.rows);
  return Buffer.from(encoder.finish());
}

function expectSame(found: Block, wanted: Block) {
  expect(found.rows).toBe(wanted.rows);
  for (const [name, column] of Object.entries(wanted.columns))
    expect(
      found.columns[name].findIndex((value, at) => value !== column[at]),
      name,
    ).toBe(-1);
}

/** Gives the bytes for each row. */
async function expectRoundTrip(plies: Plies, layout: Layout = CHESS_COLUMNS): Promise<number> {
  const bytes = encode(plies, layout);
  const rows = keptRows(layout, plies);
  expectSame(chessCodec.decodePlies(bytes, plies.rows, layout), plies);
  expectSame(await decodeGamesBlock(bytes, { rows: rows.rows }, '', layout), rows);
  const twins = [decodeGames, ...(layout === CHESS_COLUMNS ? natives : [])];
  for (const decode of twins) {
    const block = allocateBlock(layout, rows.rows);
    decode(bytes, block);
    expectSame(block, rows);
  }
  return bytes.length / rows.rows;
}

function withGaps(block: Block, seed: number): Plies {
  const random = new Random(seed);
  return {
    rows: block.rows,
    columns: { ...block.columns, kept: new Uint8Array(block.rows).map(() => random.below(2)) },
  };
}

test.each([false, true])('games come back exactly, with Chess960 %s', async (chess960) => {
  const games = randomGames(1, 40, chess960);
  expect(await expectRoundTrip(games)).toBeLessThan(4.5);
  await expectRoundTrip(withGaps(games, 1));
  await expectRoundTrip(keptRows(CHESS_COLUMNS, withGaps(games, 2)));
});

test("an engine's games take under 4 bytes a position, and under 8 if half are left out", async () => {
  for await (const block of new ChessFiles([VALIDATION])) {
    expect(await expectRoundTrip(block)).toBeLessThan(4);
    expect(await expectRoundTrip(withGaps(block, 1))).toBeLessThan(8);
    break;
  }
});

test('so do any bytes at all, also in the midst of games', async () => {
  const random = new Random(3);
  const noise = allocateBlock(chessCodec.columns, 500);
  for (const column of Object.values(noise.columns)) column.forEach((_, at) => (column[at] = random.uint32()));
  await expectRoundTrip(noise, chessCodec.columns);
  const games = randomGames(4, 20);
  for (const column of Object.values(games.columns))
    for (let n = 0; n < 60; n++) column[random.below(column.length)] = random.uint32();
  await expectRoundTrip(games);
});

test('the native decoder and its twin agree on bytes that no encoder wrote', () => {
  const random = new Random(6);
  expect(natives.length).toBeGreaterThan(0);
  const sound = encode(randomGames(6, 6));
  for (let round = 0; round < 200; round++) {
    const bytes = Buffer.from(sound);
    for (let n = 0; n < 5; n++) bytes[random.below(400)] = random.below(2) ? 255 : random.uint32();
    const twin = allocateBlock(CHESS_COLUMNS, 100);
    decodeGames(bytes, twin);
    for (const decode of natives) {
      const native = allocateBlock(CHESS_COLUMNS, 100);
      expect(decode(bytes, native)).toBe(true);
      expectSame(native, twin);
    }
  }
});

test('a block that ends early is refused', () => {
  const games = randomGames(5, 2);
  const cut = encode(games).subarray(0, 100);
  expect(() => decodeGamesBlock(cut, { rows: games.rows }, '', CHESS_COLUMNS)).toThrow(RangeError);
});
