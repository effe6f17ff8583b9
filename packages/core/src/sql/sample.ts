import { rm, mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { IgnError, type TaskOptions } from '@ign-train/base';
import { temporaryPath, withFolderLock } from '@ign-train/base/internal';
import type { Block } from '../data/block.js';
import type { DataSet } from '../data/data-set.js';
import { withdraw, type DataSetIndex } from '../data/index-file.js';
import { Random, mix32 } from '../random.js';
import { CELLS, withCandidates, type Candidates } from './candidates.js';
import { gatherRows } from './gather.js';
import { quotas } from './quotas.js';
import { SampleOutput } from './sample-output.js';
import { checkSample, columnsOf, type SampleSettings } from './sample-settings.js';
import { sourceLabels, type GameTable, type SourceLabel } from './table.js';

export interface Sampled {
  index: DataSetIndex;
  validation?: DataSetIndex;
}

/** The taken rows of each block. Selection sampling meets each cell's quota exactly, in one pass and in order. */
async function* takeRows(
  inputs: DataSet[],
  { counts, batches }: Candidates,
  wanted: number[],
  random: Random,
  task: TaskOptions,
): AsyncGenerator<{ input: number; block: Block }> {
  const left = Float64Array.from(counts);
  const needed = Float64Array.from(wanted);
  const total = inputs.reduce((sum, { index }) => sum + index.positions, 0);
  const columns = columnsOf(inputs);
  let batch: ArrayLike<number> = [];
  let at = 0;
  let first = 0;
  for (const [input, dataSet] of inputs.entries()) {
    for (const [number, { rows }] of dataSet.blocks.entries()) {
      task.signal?.throwIfAborted();
      const taken = new Uint32Array(rows);
      let count = 0;
      for (; ; at++) {
        if (at === batch.length) {
          const next = await batches.next();
          if (next.done) break;
          batch = next.value;
          at = 0;
        }
        const id = Math.floor(batch[at] / CELLS);
        if (id >= first + rows) break;
        const cell = batch[at] - id * CELLS;
        if (random.float() * left[cell]-- < needed[cell]) {
          needed[cell]--;
          taken[count++] = id - first;
        }
      }
      first += rows;
      task.onProgress?.({ task: 'sampling', done: first, total });
      if (count > 0)
        yield {
          input,
          block: gatherRows(columns, await dataSet.readBlock(number, task.signal), taken.subarray(0, count)),
        };
    }
  }
  if (left.some((rows) => rows !== 0))
    throw new IgnError('SQL_FAILED', 'the SQL did not give each row once', { kind: 'failure' });
}

/** One list of labels for all inputs, and where each input's own labels lie in it. */
async function mergeLabels(inputs: DataSet[]): Promise<{ labels: SourceLabel[]; places: number[][] }> {
  const labels: SourceLabel[] = [];
  const placeOf = (label: SourceLabel): number => {
    const found = labels.findIndex(({ name, depth }) => name === label.name && depth === label.depth);
    return found < 0 ? labels.push(label) - 1 : found;
  };
  const places = [];
  for (const input of inputs) places.push((await sourceLabels(input)).map(placeOf));
  return { labels, places };
}

async function fill(
  inputs: DataSet[],
  table: GameTable,
  outputs: SampleOutput[],
  scratch: string,
  settings: SampleSettings & TaskOptions,
): Promise<Sampled> {
  const { seed = 0, strata = [], positions, validationShare = 0.05 } = settings;
  const { labels, places } = await mergeLabels(inputs);
  const criteria = { where: settings.where, strata: strata.map(({ where }) => where), dedupe: settings.dedupe, seed };
  await withCandidates(inputs, table, criteria, { ...settings, scratch }, async (candidates) => {
    const wanted = quotas(candidates.counts, [...strata.map(({ weight }) => weight), 1], settings.mix, positions);
    const total = wanted.reduce((sum, rows) => sum + rows);
    if (total === 0) throw new IgnError('NO_POSITIONS', 'the filter and the weights leave no positions');
    if (positions && total < positions)
      settings.onWarning?.(`only ${total} of ${positions} positions can be taken without repeating any`);

    for await (const { input, block } of takeRows(inputs, candidates, wanted, new Random(seed, 0), settings)) {
      const { game, source } = block.columns;
      const factor = inputs[0].index.scoreUnit / inputs[input].index.scoreUnit;
      if (factor !== 1) table.rescale!(block, factor);
      if (places[input].length === 1) source?.fill(places[input][0]);
      else for (let row = 0; source && row < block.rows; row++) source[row] = places[input][source[row]];
      if (outputs.length === 1) {
        await outputs[0].append(block, input);
        continue;
      }
      const salt = new Random(seed, 1, input).uint32();
      const all = new Uint32Array(block.rows).map((_, row) => row);
      for (const [number, output] of outputs.entries()) {
        const rows = all.filter((row) => mix32(mix32(game[row]) ^ salt) < validationShare * 2 ** 32 === (number === 1));
        await output.append(gatherRows(columnsOf(inputs), block, rows), input);
      }
    }
  });
  const empty = outputs.find(({ rows }) => rows === 0);
  if (empty)
    throw new IgnError('NO_POSITIONS', `${empty.folder}: the split leaves it no games; try another share or seed`);
  for (const output of outputs) await output.flush(settings);
  const hasGames = inputs.every(({ index }) => index.games > 0);
  const [index, validation] = await Promise.all(outputs.map((output) => output.commit(hasGames, labels)));
  return { index, validation };
}

/** Writes the shards and index of a sample of `inputs`. `sampleData` in `ign-train` adds the manifest. */
export async function sampleDataSets(
  inputs: DataSet[],
  table: GameTable,
  folder: string,
  settings: SampleSettings & TaskOptions = {},
): Promise<Sampled> {
  checkSample(inputs, table, folder, settings);
  const { seed = 0, shuffle, validationOut } = settings;
  const work = async (): Promise<Sampled> => {
    const scratch = temporaryPath(join(folder, 'sampling'));
    const outputs = [folder, ...(validationOut ? [validationOut] : [])].map(
      (path, number) =>
        new SampleOutput(
          path,
          { ...inputs[0].index, columns: columnsOf(inputs) },
          shuffle ? { random: new Random(seed, 2, number), prefix: join(scratch, `pile-${number}`) } : undefined,
        ),
    );
    await mkdir(scratch);
    try {
      return await fill(inputs, table, outputs, scratch, settings);
    } catch (error) {
      await withdraw(folder, validationOut);
      for (const output of outputs) await output.writer.discard();
      throw error;
    } finally {
      await rm(scratch, { recursive: true, force: true });
    }
  };
  return withFolderLock(folder, () => (validationOut ? withFolderLock(validationOut, work) : work()));
}
