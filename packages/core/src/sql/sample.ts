import { rm, mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { IgnError } from '@ign-train/base';
import { formatCount, temporaryPath, withFolderLock } from '@ign-train/base/internal';
import type { DataSet } from '../data/data-set.js';
import { withdraw, type DataSetIndex } from '../data/index-file.js';
import { DataSetWriter } from '../data/writer.js';
import { Random } from '../random.js';
import { needsSql, withCandidates } from './candidates.js';
import { pickAmong, pickEvenly, type Pick } from './picks.js';
import { quotas } from './quotas.js';
import { SampleOutput } from './sample-output.js';
import { SampleReader } from './sample-reader.js';
import { checkSample, columnsOf, SAMPLER, type SampleSettings } from './sample-settings.js';
import { shuffleInto, type ShuffleOptions, type ShuffleOutput } from './shuffle.js';
import { sourceLabels, type GameTable, type SourceLabel } from './table.js';

type Settings = SampleSettings & ShuffleOptions;

export interface Sampled {
  index: DataSetIndex;
  validation?: DataSetIndex;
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

/** Gives the number of games in each output. */
async function writeInOrder(
  outputs: ShuffleOutput[],
  reader: SampleReader,
  picks: Iterable<Pick> | AsyncIterable<Pick>,
  total: number,
  settings: Settings,
): Promise<number[]> {
  const { shuffle, signal, onProgress } = settings;
  const columns = columnsOf(reader.inputs);
  const numbered = outputs.map(({ writer, scratch }, number) => {
    const random = new Random(reader.plan.seed, 2, number);
    return new SampleOutput(writer, shuffle ? { columns, random, prefix: join(scratch, 'pile') } : undefined);
  });
  let done = 0;
  for await (const pick of picks) {
    signal?.throwIfAborted();
    for (const [number, block] of (await reader.read(pick, signal)).entries())
      await numbered[number].append(block, pick.input);
    onProgress?.({ task: 'sampling', done: (done += pick.count), total });
  }
  for (const output of numbered) await output.flush(settings);
  return numbered.map(({ games }) => games);
}

function tooFew(total: number, { positions, where, strata = [], mix, dedupe }: SampleSettings): IgnError {
  const given = [where && '--where', dedupe && '--dedupe', strata.length > 0 && '--weight', mix && '--mix'].filter(
    Boolean,
  );
  const cause = given.length > 0 ? `with ${given.join(' and ')}, at most` : 'the data holds only';
  const advice = 'no position is taken twice, so ask for fewer, or leave --positions out';
  return new IgnError(
    'NO_POSITIONS',
    `--positions ${formatCount(positions!)}: ${cause} ${total} can be taken; ${advice}`,
  );
}

async function fill(
  inputs: DataSet[],
  table: GameTable,
  outputs: ShuffleOutput[],
  settings: Settings,
): Promise<Sampled> {
  const { seed = 0, sampler = SAMPLER, where, strata = [], dedupe, positions, shuffle } = settings;
  const validationShare = outputs.length > 1 ? (settings.validationShare ?? 0.05) : undefined;
  const { labels, places } = await mergeLabels(inputs);
  const reader = new SampleReader(inputs, table, { seed, labelPlaces: places, validationShare });
  const criteria = { where, strata: strata.map(({ where }) => where), dedupe, seed, sampler };
  const options = { ...settings, scratch: outputs[0].scratch };
  const games = await withCandidates(inputs, table, criteria, options, async (candidates) => {
    const wanted = quotas(candidates.counts, [...strata.map(({ weight }) => weight), 1], settings.mix, positions);
    const total = wanted.reduce((sum, rows) => sum + rows);
    if (total === 0) throw new IgnError('NO_POSITIONS', 'the filter and the weights leave no positions');
    if (positions && total < positions && sampler > 1) throw tooFew(total, settings);

    const random = new Random(seed, 0);
    const isEven = sampler > 1 && !needsSql(criteria);
    const picks = isEven ? pickEvenly(inputs, wanted, random) : pickAmong(inputs, candidates, wanted, random);
    const write = shuffle && sampler > 1 ? shuffleInto : writeInOrder;
    return write(outputs, reader, picks, total, settings);
  });
  const empty = outputs.find(({ writer }) => writer.positions === 0);
  if (empty) {
    const cause = 'the split leaves it no games; try another share or seed';
    throw new IgnError('NO_POSITIONS', `${empty.writer.folder}: ${cause}`);
  }
  const hasGames = !shuffle && inputs.every(({ index }) => index.games > 0);
  const [index, validation] = await Promise.all(
    outputs.map(({ writer }, number) =>
      writer.commit({ games: hasGames ? games![number] : 0, details: { sourceLabels: labels } }),
    ),
  );
  return { index, validation };
}

/** Writes the shards and index of a sample of `inputs`. `sampleData` in `ign-train` adds the manifest. */
export async function sampleDataSets(
  inputs: DataSet[],
  table: GameTable,
  folder: string,
  settings: Settings = {},
): Promise<Sampled> {
  checkSample(inputs, table, folder, settings);
  for (const input of inputs) await input.checkSizes();
  const { validationOut } = settings;
  const work = async (): Promise<Sampled> => {
    const kind = { ...inputs[0].index, columns: columnsOf(inputs), codec: table.codec };
    const outputs = [folder, ...(validationOut ? [validationOut] : [])].map((path) => {
      const writer = DataSetWriter.create(path, kind);
      writer.writesBareArrow = settings.sampler === 1;
      return { writer, scratch: temporaryPath(join(path, 'sampling')) };
    });
    try {
      for (const { scratch } of outputs) await mkdir(scratch);
      return await fill(inputs, table, outputs, settings);
    } catch (error) {
      await withdraw(folder, validationOut);
      for (const { writer } of outputs) await writer.discard();
      throw error;
    } finally {
      for (const { scratch } of outputs) await rm(scratch, { recursive: true, force: true });
    }
  };
  return withFolderLock(folder, () => (validationOut ? withFolderLock(validationOut, work) : work()));
}
