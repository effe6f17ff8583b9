import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { repository } from 'test-support';
import { expect, test } from 'vitest';
import * as provenance from '../src/index.js';
import { formatMermaid, formatTree } from '../src/publish/lineage.js';
import { tableRow } from '../src/publish/table.js';
import { source, workshop } from './workshop.js';

const { declareHistory, generationTable, updateReadme } = provenance;

test("the example history gives Igel's published table, and says what that lacks", async () => {
  const { markdown } = await generationTable([join(repository, 'examples/igel-history.yaml')]);
  expect(markdown).toContain(
    [
      '| ign-0 | halfkp_256x2-32-32 | Igel 2.6.0 | 2.3b d8, 500m d12 | HCE | ign-0-9b1937cc |',
      '| ign-1 | halfkp_256x2-32-32 | Igel 2.6.0, 2.9.0, 3.0.0 | 12b d8, 1b d12 | HCE, NNUE | ign-1-9a48854b |',
      '| ign-2 | halfkav2_512x2-16-32 | Igel from 2.9.0 | over 30b at d5, d8, d16 | Mostly NNUE | ign-2-51ba2968 |',
      '| ign-3 | halfkav2_hm_1024x2-8-32 | Igel from 2.9.0 | over 30b at d5, d8, d16 | Fully NNUE | ign-3-debc71a4 |',
    ].join('\n'),
  );
  expect(markdown).toMatch(/declared from the public table.*not signed.*Not given: full digests/);
});

test('a row counts each run of its generation, and neither validation data nor earlier generations', async () => {
  const w = await workshop();
  const igel = (name: string, version: string, depth: number, positions: number) =>
    w.data(name, { sources: [source(`Igel ${version} 64 BMI2`, { depth, positions })] });
  const d8 = await igel('a', '2.6.0', 8, 2.3e9);
  const first = await w.net('first', { training: [d8], validation: [await igel('v', '2.6.0', 10, 1e6)] });
  const second = await w.net('second', { training: [await igel('b', '2.6.0', 12, 5e8), d8], startingWeights: first });
  expect(tableRow(second)).toMatchObject({ source: 'Igel 2.6.0', quantity: '2.3b d8, 500m d12', dataType: 'HCE' });

  const sample = await w.data('sample', { parents: [d8, await igel('c', '3.0.0', 5, 1e9)], positions: 4e6 });
  const third = await w.net('third', { generation: 'ign-1', training: [sample], startingWeights: second });
  expect(tableRow(third)).toMatchObject({ source: 'Igel 2.6.0, 3.0.0', quantity: '4m d5+d8', dataType: 'HCE, NNUE' });
  const { rows } = await generationTable([w.at('third')]);
  expect(rows.map(({ net }) => net)).toEqual([second.name, third.name]);

  const sources = [source('Igel 3.4.0', { supplies: 'scores', depth: 16 })];
  const rescored = await w.net('fourth', { training: [await w.data('rescored', { parents: [d8], sources })] });
  expect(tableRow(rescored)).toMatchObject({ source: 'Igel 2.6.0, 3.4.0', quantity: '1k d16', dataType: 'NNUE' });
  expect((await generationTable([w.at('second'), w.at('first')])).rows[0].net).toBe(second.name);
  await expect(generationTable([w.at('second'), w.at('fourth')])).rejects.toMatchObject({ code: 'AMBIGUOUS' });
});

test('text from a manifest stays text in a README, whose other bytes are kept', async () => {
  const w = await workshop();
  const marker = '<!-- /ign-train:table -->';
  await w.net('net', { generation: 'a|<b>', parameters: { note: marker, config: `\`\`\`\n${marker}` } });
  const { markdown } = await generationTable([w.at('net')]);
  expect(markdown).toContain('| a\\|\\<b\\> |');
  const readme = w.file('README.md', '\ufeff# Igel é\r\n');
  expect(await updateReadme(readme, markdown, { dryRun: true })).toEqual({ stale: true });
  expect(readFileSync(readme, 'utf8')).toBe('\ufeff# Igel é\r\n');
  await updateReadme(readme, markdown);
  expect(await updateReadme(readme, markdown)).toEqual({ stale: false });
  await updateReadme(readme, 'new');
  expect(readFileSync(readme, 'utf8')).toBe(
    `\ufeff# Igel é\r\n\r\n<!-- ign-train:table -->\r\n\r\nnew\r\n\r\n${marker}\r\n`,
  );
  await expect(updateReadme(w.file('half.md', marker), 'new')).rejects.toMatchObject({ code: 'BAD_README' });
});

test('declared nets get manifests that the check judges like any other', async () => {
  const w = await workshop();
  const generation = (name: string, data: object) => ({
    generation: name,
    architecture: 'small',
    file: (w.file(name), name),
    data: [{ positions: 2e9, depth: 8, ...data }],
    parameters: { epochs: 100 },
  });
  const declare = (generations: object[]) =>
    declareHistory(w.file('history.json', JSON.stringify({ declaredFrom: 'my notes', generations })), w.author);
  const taught = generation('g1', { engine: 'Igel 2.9.0', teacher: 'g0' });

  await declare([generation('g0', { engine: 'Igel 2.6.0' }), taught]);
  expect((await w.check('g1')).nets[0]).toMatchObject({
    accepted: true,
    notes: expect.arrayContaining([expect.stringContaining('declared')]),
  });
  expect((await generationTable([w.at('history.json')])).markdown).toMatch(
    /\| 2b d8 \| NNUE \|[^]*signed the declaration/,
  );
  await declare([generation('g0', { engine: 'Igel 2.7.0' }), taught]);
  expect(await w.rules('g1')).toEqual([1, 3]);

  await w.net('attested', { evidence: 'declared' });
  await expect(declare([generation('attested', { engine: 'Igel 2.6.0' })])).rejects.toThrow('must not replace');
  await expect(declare([{ ...taught, dta: [] }])).rejects.toThrow('did you mean "data"');
});

test('a lineage is drawn with each shared ancestor once', async () => {
  const w = await workshop();
  const first = await w.net('first');
  const training = [await w.taughtBy('taught"]', first)];
  const lineage = provenance.lineageOf(await w.net('second', { training, startingWeights: first }));
  expect(lineage.edges.map(({ role }) => role)).toEqual(['training', 'starting-weights', 'teacher', 'training']);
  expect(formatTree(lineage)).toMatch(
    /teacher net ign-0-\w{8}\n[^]*first-data[^]*starting weights ign-0-\w{8}, as above$/,
  );
  expect(formatMermaid(lineage)).toMatch(/n1\[\("taught#34;#93; [^]*n2 -->\|teacher\| n1/);
});
