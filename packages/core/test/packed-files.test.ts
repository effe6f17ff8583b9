import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { sha256 } from '@ign-train/base/internal';
import { scratch, systemProgram } from 'test-support';
import { describe, expect, test } from 'vitest';
import { Random, DataFile, Findings, firstLines, readLines, unpackBytes } from '../src/internal.js';

const folder = scratch();
const random = new Random(1);
const lines = Array.from({ length: 20_000 }, () => `record ${random.uint32()}`);
mkdirSync(join(folder, 'data'));
writeFileSync(join(folder, 'data/a.txt'), lines.slice(0, 12_000).join('\n'));
writeFileSync(join(folder, 'data/b.txt.gz'), gzipSync(lines.slice(12_000).join('\n')));
writeFileSync(join(folder, 'data/notes.txt'), 'other');
writeFileSync(join(folder, 'data/README.md'), 'record of what is here');
writeFileSync(join(folder, 'whole.txt'), lines.join('\n'));
const MEMBERS = ['data/README.md', 'data/a.txt', 'data/notes.txt', 'data/b.txt.gz'];

async function read(content: Uint8Array) {
  const path = join(scratch(), 'packed');
  writeFileSync(path, content);
  const warnings: string[] = [];
  const file = await DataFile.open(path, { onWarning: (text) => warnings.push(text) });
  const findings = new Findings(path);
  const found = [];
  try {
    const formatOf = async (input) => firstLines(await input.head())[0]?.startsWith('record') || undefined;
    for await (const [input] of file.contents({ formatOf, whatIsRead: 'Records are read' }))
      for await (const batch of findings.within(input, readLines(input, findings)))
        for (const line of batch) found.push(line);
    return { lines: found.map(({ text }) => text), last: found.at(-1), warnings, sha256: await file.sha256() };
  } finally {
    await file.close();
  }
}

test.for([
  ['gzip', '-c', 'whole.txt'],
  ['bzip2', '-c', 'whole.txt'],
  ['zstd', '-qc', 'whole.txt'],
  ['pzstd', '-qc', 'whole.txt'],
  ['zip', '-q', '-', ...MEMBERS],
  ['tar', '-c', ...MEMBERS],
  ['tar', '-cz', ...MEMBERS],
])('what %s %s packs is read whole, and refused when it is cut off', async ([program, ...args], context) => {
  const packed = execFileSync(systemProgram(context, program), args, { cwd: folder });
  const found = await read(packed);
  expect([sha256(found.lines.join()), found.sha256]).toEqual([sha256(lines.join()), sha256(packed)]);
  expect(found.warnings).toEqual(args.length > 2 ? [expect.stringMatching(/left out .*: data\/notes.txt$/)] : []);
  await expect(read(packed.subarray(0, packed.length >> 1))).rejects.toThrow('cut off or damaged');
});

test('a zip file is checked against its checksums, also inside another packing', async (context) => {
  const packed = execFileSync(systemProgram(context, 'zip'), ['-q0', '-', 'whole.txt'], { cwd: folder });
  expect(await unpackBytes(gzipSync(packed), 'a')).toEqual(readFileSync(join(folder, 'whole.txt')));
  packed[packed.indexOf(lines[9000]) + 8] ^= 1;
  await expect(read(packed)).rejects.toThrow('whole.txt: offset');
});

test('what unpacks to far more than it should is refused, and so are endless layers', async () => {
  // A zstd frame of blocks that each repeat one byte 131,072 times.
  const bomb = Buffer.from(`28b52ffd0058${'02001000'.repeat(2000)}03001000`, 'hex');
  await expect(unpackBytes(bomb, 'a')).rejects.toThrow('a: unpacks to more than the limit of 200 times its size');
  const nested = Array.from({ length: 6 }).reduce((bytes: Buffer) => gzipSync(bytes), Buffer.from('record'));
  await expect(read(nested)).rejects.toThrow('limit of 5 layers');
});

test.each([
  [Buffer.from('fd377a585a0000', 'hex'), 'a .xz file (unpack it first)'],
  [Buffer.from('PAR1\x15\x04\x15'), 'a .parquet file'],
  [Buffer.from('<!DOCTYPE html>'), 'a web page'],
  [Buffer.from('\ufeffsome words', 'utf16le'), 'not in a format that is read'],
])('a format that is not read is named (%#)', async (content, name) => {
  await expect(read(content)).rejects.toThrow(name);
  await expect(read(content)).rejects.toThrow('. Records are read; also in gzip, bzip2, zstd, zip, tar');
});

test.each([
  ['utf8', '\r\n'],
  ['utf8', '\r'],
  ['utf16le', '\r\n'],
  ['latin1', '\n'],
] as const)('lines keep their number and offset across batches, in %s with %j', async (encoding, end) => {
  const before = Buffer.from(`record é${end}${end}`.repeat(110_000), encoding);
  const { last } = await read(Buffer.concat([before, Buffer.from('last', encoding)]));
  expect([last.text, last.line, last.offset]).toEqual(['last', 220_001, before.length]);
});

test('a gap between the members of a gzip file is refused, and padding at its end is not', async () => {
  const [first, second] = ['record 1\n', 'record 2\n'].map((text) => gzipSync(text));
  expect((await read(Buffer.concat([first, second, Buffer.alloc(3 << 20)]))).lines).toEqual(['record 1', 'record 2']);
  for (const gap of [1, 512, (1 << 20) - first.length, 2 << 20])
    await expect(read(Buffer.concat([first, Buffer.alloc(gap), second]))).rejects.toThrow('cut off or damaged');
});

test('a tar file that is cut between its entries is refused', async (context) => {
  const packed = execFileSync(systemProgram(context, 'tar'), ['-c', 'data/a.txt', 'whole.txt'], { cwd: folder });
  const cut = packed.subarray(0, packed.indexOf('whole.txt'));
  for (const content of [cut, gzipSync(cut)]) await expect(read(content)).rejects.toThrow('lacks the mark of its end');
});

describe('zstd', () => {
  const zstd = (context, input: Buffer, ...args: string[]) =>
    execFileSync(systemProgram(context, 'zstd'), ['-qc', ...args], { input, maxBuffer: 1 << 27 });

  test('is read in several frames, and refused wherever a bit is flipped', async (context) => {
    const text = Buffer.from(lines.slice(0, 300).join('\n'));
    const packed = zstd(context, text);
    expect(await unpackBytes(Buffer.concat([packed, packed]), 'a')).toEqual(Buffer.concat([text, text]));
    for (let trial = 0; trial < 100; trial++) {
      const damaged = Buffer.from(packed);
      damaged[6 + random.below(packed.length - 6)] ^= 1 << random.below(8);
      // A few bits of a frame are padding.
      const outcome = await unpackBytes(damaged, 'a').then(
        (bytes) => bytes.equals(text),
        ({ code }) => code,
      );
      expect([true, 'BAD_RECORD']).toContain(outcome);
    }
  });

  test('copies from over 32 MiB back, and refuses a window that it cannot hold', async (context) => {
    const repeated = Buffer.from(lines.join('\n'));
    const text = Buffer.concat([Buffer.from('x'), repeated, Buffer.alloc(67 << 20), repeated]);
    expect(sha256(await unpackBytes(zstd(context, text, '-1', '--long'), 'a'))).toBe(sha256(text));
    await expect(unpackBytes(zstd(context, repeated, '--long=31'), 'a')).rejects.toThrow('window is over the limit');
  });
});

test('a zip file whose directory claims gigabytes is refused', async (context) => {
  const packed = execFileSync(systemProgram(context, 'zip'), ['-q', '-', 'data/notes.txt'], { cwd: folder });
  packed.writeUInt32LE(0xf0000000, packed.lastIndexOf('PK\x05\x06') + 12);
  await expect(read(packed)).rejects.toMatchObject({ name: 'IgnError' });
});
