import { IgnError } from '@ign-train/base';
import {
  type TaskOptions,
  ARGUMENT,
  forceOption,
  option,
  settle,
  writeOutput,
  type OptionsOf,
} from '@ign-train/base/internal';
import { type GameRecord, recordReader } from '@ign-train/play/internal';
import { gameNamed } from '../games.js';
import { openDataSet } from './games.js';

export const recordsOptions = {
  data: option.path('a generated data set', { ...ARGUMENT, placeholder: '<dir>' }),
  output: option.path('the file to write', ARGUMENT),
  force: forceOption,
};

/** The games of a generated data set as they were played, before any filter. */
export async function* gameRecords(folder: string): AsyncGenerator<GameRecord> {
  const dataSet = await openDataSet(folder);
  const recordOf = recordReader(gameNamed(dataSet.index.game), dataSet);
  for (let number = 0; number < Math.max(1, dataSet.index.games); number++) {
    const record = await recordOf(number);
    if (!record)
      throw new IgnError('BAD_RECORD', `${folder}: game ${number} has no record; only "generate" keeps those`);
    yield record;
  }
}

/** Writes them as lines of JSON. */
export async function writeGameRecords(
  given: OptionsOf<typeof recordsOptions> & TaskOptions,
): Promise<{ games: number }> {
  const options = await settle(recordsOptions, given);
  let games = 0;
  async function* lines(): AsyncGenerator<string> {
    for await (const record of gameRecords(options.data)) {
      options.signal?.throwIfAborted();
      games++;
      options.onProgress?.({ task: 'writing', done: games, unit: 'games' });
      yield `${JSON.stringify(record)}\n`;
    }
  }
  await writeOutput(options.output, lines(), options);
  return { games };
}
