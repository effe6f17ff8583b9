import { readFileSync } from 'node:fs';
import { sha256 } from '@ign-train/base/internal';
import { Random } from '@ign-train/core/internal';
import { availableBackends } from '@ign-train/kernels';
import { nativeBinpackDecoder } from '@ign-train/kernels/internal';
import { describe, expect, test } from 'vitest';
import { chainDecoder, decodeChain } from '../src/formats/binpack-read.js';
import { Decoding } from '../src/formats/format.js';
import { VALIDATION, randomGames, write } from './data-support.js';

const CHUNK_HEADER = 8;

/** Every column, and the first fault. */
function decodeAll(decode, bytes: Buffer, capacity: number) {
  const into = new Decoding(capacity);
  into.blockRows = capacity;
  let at: number | string = 0;
  while (typeof at === 'number' && at < bytes.length) {
    const { rows } = into.out;
    at = decode(bytes, at, into);
    if (typeof at === 'string') into.out.rows = rows;
  }
  const { rows, columns } = into.out.take();
  return {
    at,
    rows,
    columns: sha256(Buffer.concat(Object.values(columns).map((c) => Buffer.from(c.buffer, 0, c.byteLength)))),
  };
}

const games = (await write('a.binpack', randomGames(11, 60))).bytes.subarray(CHUNK_HEADER);
// Where no ply follows from the one before, every record is a stem.
const lone = randomGames(12, 30);
lone.columns.ply.fill(7);
const stems = (await write('a.binpack', lone)).bytes.subarray(CHUNK_HEADER);

const natives = availableBackends().flatMap((backend) => nativeBinpackDecoder(backend) ?? []);

describe.skipIf(natives.length === 0 && !process.env.CI)('each native decoder', () => {
  test.each([
    ["Igel's games", readFileSync(VALIDATION).subarray(CHUNK_HEADER)],
    ['random games', games],
    ['lone positions', stems],
  ])('takes all of %s, and gives the columns of its twin', (_, bytes) => {
    const expected = decodeAll(decodeChain, bytes, 1 << 17);
    expect(natives).not.toEqual([]);
    for (const native of natives) {
      const end = native(bytes, new Decoding(1 << 17).out.room, { at: 0, rows: 0, enoughRows: 1 << 17 });
      expect(end).toEqual({ at: bytes.length, rows: expected.rows });
      expect(decodeAll(chainDecoder(native), bytes, 1 << 17)).toEqual(expected);
    }
  });

  test('finds the same faults in damaged bytes, also in a block that is too small', () => {
    const random = new Random(1);
    const faults = new Set();
    for (let trial = 0; trial < 900; trial++) {
      const first = 34 * random.below(stems.length / 34);
      const bytes = Buffer.from(
        trial % 3 ? stems.subarray(first, first + 34) : games.subarray(0, 40 + random.below(600)),
      );
      bytes[random.below(bytes.length)] ^= 1 << random.below(8);
      const expected = decodeAll(decodeChain, bytes, 200);
      for (const native of natives) expect(decodeAll(chainDecoder(native), bytes, 200)).toEqual(expected);
      faults.add(String(expected.at).replace(/[a-h]?\d+/g, ''));
    }
    expect(faults.size).toBeGreaterThan(15);
  });
});
