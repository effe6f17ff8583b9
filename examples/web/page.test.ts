import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { START_FEN } from '@ign-train/chess';
import { loadZeroNet } from '@ign-train/zero';
import { build } from 'esbuild';
import { randomNet } from 'ign-train';
import { chromium } from 'playwright-core';
import { scratch, systemProgram } from 'test-support';
import { expect, onTestFinished, test } from 'vitest';
import { descriptionOf, KINDS, netOf } from '../../packages/nnue/test/kinds.js';
import { Board, PatternNet } from '../../packages/reversi/src/web.js';

test.each(['chess', 'nnue', 'zero', 'reversi'])('@ign-train/%s/web bundles for a browser', async (name) => {
  const stdin = { contents: `export * from '@ign-train/${name}/web';`, resolveDir: import.meta.dirname };
  const { outputFiles } = await build({ stdin, bundle: true, format: 'esm', write: false, logLevel: 'silent' });
  expect(outputFiles[0].text).not.toMatch(/["']node:/);
});

test('the page shows the values that Node computes, and answers a move with each kind of net', async (context) => {
  const executablePath = systemProgram(context, 'chromium');
  const server = spawn(process.execPath, [join(import.meta.dirname, 'serve.mjs')]);
  onTestFinished(() => void server.kill());
  const [address] = await once(server.stdout, 'data');
  const browser = await chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  page.setDefaultTimeout(120_000);
  page.on('pageerror', (error) => expect.soft(error).toBeUndefined());
  await page.goto(String(address).trim());

  const folder = scratch();
  const file = (name, content) => (writeFileSync(join(folder, name), content), join(folder, name));
  const shown = (id) => expect.poll(() => page.textContent(id), { timeout: 60_000 });
  async function playWith(files, value, squares) {
    await page.setInputFiles('#files', files);
    await shown('body').toContain(value);
    for (const square of squares) await page.getByLabel(square, { exact: true }).click();
    await shown('#search').toMatch(/: [a-h][1-8]/);
    await shown('#status').toMatch(/is to move/);
  }

  for (const kind of KINDS.filter((kind) => /zstd|threats/.test(kind))) {
    const net = await netOf(kind);
    const files = [file('net.bin', net.toBytes()), file('net.json', JSON.stringify(descriptionOf(kind)))];
    await page.setInputFiles('#files', []);
    await playWith(files, `${net.value(START_FEN)} engine units`, ['e2', 'e4']);
  }

  const { out } = await randomNet({ arch: 'zero-wdl-16', out: join(folder, 'zero.onnx') });
  const { raw, moves } = await (await loadZeroNet(out)).analyse(START_FEN);
  await playWith([out], `${raw} centipawns; it likes ${moves[0].move}`, ['d2', 'd4']);
  await shown('#candidates').toMatch(/Visits/);

  const bytes = readFileSync((await randomNet({ arch: 'edax-fm-8', out: join(folder, 'eval.dat') })).out);
  for (let at = 28; at < 600_000; at += 2) bytes[at] = (at * 37) % 251;
  const start = Board.start;
  await playWith([file('eval.dat', bytes)], `${(PatternNet.parse(bytes).raw(start) / 128).toFixed(2)} discs`, ['f5']);

  await page.setInputFiles('#files', file('<b>notes.txt', 'no net'));
  await shown('#status').toMatch(/^<b>notes.txt: not a net/);
});
