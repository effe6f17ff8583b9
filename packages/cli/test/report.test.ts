import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { cli, cliJson, repository, scratch, systemProgram } from 'test-support';
import { beforeAll, expect, test, type TestContext } from 'vitest';
import { report, runRecipe, train, type RunResult } from '../src/index.js';

const HOSTILE = `</script><img src=x onerror="document.title='hacked'"> 1.0`;
const stored = join(repository, 'packages/cli/test/fixtures/run-v1');
const folder = scratch();
const recipe = join(folder, 'recipe.json');
let result: RunResult;

/** The page after its script has run. */
function inChromium(context: TestContext, path: string): string {
  const flags = ['--headless', '--disable-gpu', '--disable-background-networking', '--dump-dom'];
  if (process.getuid?.() === 0) flags.push('--no-sandbox');
  const args = [...flags, `--user-data-dir=${scratch()}`, pathToFileURL(path).href];
  const { stdout } = spawnSync(systemProgram(context, 'chromium'), args, { encoding: 'utf8' });
  return stdout.replace(/<script>.*<\/script>/s, '').replace(/ data-chart="[^"]*"/g, '');
}

beforeAll(async () => {
  const games = { import: join(repository, 'examples/data/validation.binpack'), source: HOSTILE, depth: 5 };
  const train = { arch: 'halfkp_32x2-8-8', positions: '40k' };
  writeFileSync(recipe, JSON.stringify({ version: 1, key: 'throwaway', hardware: 'own', data: { games }, train }));
  result = JSON.parse((await cli(['run', recipe, '--json'])).stdout);
});

test('run writes a page that draws every chart, and a hostile name stays text', (context) => {
  const page = inChromium(context, result.report);
  const charts = readFileSync(result.report, 'utf8').match(/<figure data-chart/g)!;
  expect(charts.length).toBeGreaterThanOrEqual(7);
  expect(page.match(/<canvas/g)).toHaveLength(charts.length);
  expect(page).toContain(`${result.name} is rejected under the ign policy`);
  expect(page).toContain(`${result.quantisation.meanGap} cp`);
  expect(page).toMatch(/<svg class="lineage".*&lt;\/script&gt;&lt;img/s);
  expect(page).toContain('<title>recipe · ign-train</title>');
  expect(page).not.toMatch(/<img|<link|<script/);
});

test('the metrics have the speed, and keep it when the run is repeated', async () => {
  const metrics = () => readFileSync(join(dirname(result.net), 'metrics.jsonl'), 'utf8');
  const first = metrics();
  const last = JSON.parse(first.trim().split('\n').at(-1)!);
  expect(last).toMatchObject({ positions: 40_000, validationLoss: result.validationLoss });
  expect(last.positionsPerSecond).toBeGreaterThan(0);
  await cli(['run', recipe]);
  expect(metrics()).toBe(first);
});

test('a run that is stopped leaves a page that says so, and no old verdict', async () => {
  const out = join(scratch(), 'copy');
  cpSync(dirname(result.report), out, { recursive: true });
  cpSync(`${dirname(result.report)}.throwaway.key`, `${out}.throwaway.key`);
  const stop = new AbortController();
  await expect(runRecipe(recipe, { out, signal: stop.signal, onProgress: () => stop.abort() })).rejects.toThrow(
    /abort|interrupt/,
  );
  const page = readFileSync(join(out, 'report.html'), 'utf8');
  expect(page).toContain('Stopped: interrupted');
  expect(page).not.toContain('under the ign policy');
});

test('a run is compared with one that the first release stored', async (context) => {
  const out = join(scratch(), 'both.html');
  expect(await cliJson(['report', dirname(result.net), stored, '--out', out])).toEqual({ report: out });
  const page = inChromium(context, out);
  for (const name of [result.name, 'old-0-']) expect(page).toContain(`</i>${name}`);
  expect(page).toContain('is accepted under the ign policy');
});

test('train keeps a page too, which a refused run leaves alone and which replaces no file of the user', async () => {
  const out = scratch();
  writeFileSync(join(out, 'report.html'), 'mine');
  const run = { arch: 'chess768_32x2-1', data: Object.values(result.data), out };
  const { report: path, name } = await train({ ...run, parameters: { positions: 1000 } });
  await expect(train({ ...run, parameters: { positions: 2000 } })).rejects.toMatchObject({ code: 'OTHER_RUN' });
  expect(readFileSync(path, 'utf8')).toContain(name);
  expect(readFileSync(path, 'utf8')).not.toContain('Stopped');
  await report([out]);
  expect(readdirSync(out).filter((file) => file.startsWith('report'))).toEqual(['report.html', 'report.html.bak']);
  expect(readFileSync(`${path}.bak`, 'utf8')).toBe('mine');
});

test('wrong folders and damaged records are refused with their cause', async () => {
  const copy = scratch();
  await expect(report([copy])).rejects.toMatchObject({ code: 'NOT_A_RUN' });
  await expect(report([join(copy, 'absent')])).rejects.toMatchObject({ code: 'FILE_NOT_FOUND' });
  await expect(report([stored], { out: result.net })).rejects.toThrow(/must end in .html/);
  cpSync(stored, copy, { recursive: true });
  writeFileSync(join(copy, 'train-00000000/metrics.jsonl'), '\ufeff\r\n{"positions": 1}\r\n');
  await expect(report([copy])).rejects.toThrow(/metrics.jsonl:2: .*learningRate/);
  expect(existsSync(join(copy, 'report.html'))).toBe(false);
});
