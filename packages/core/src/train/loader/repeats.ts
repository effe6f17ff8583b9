// Games that a run would see twice, or would both learn and be measured on. They are known by their positions, so a copy
// is found whatever its manifest or format. Only the first rows of each data set are read, which is where two runs of
// one seed agree.
import { IgnError } from '@ign-train/base';
import { recycleBlock } from '../../data/block.js';
import type { DataSet } from '../../data/data-set.js';
import { mix32 } from '../../random.js';
import type { Sampler } from '../family.js';
import { rowsOf } from './hold-out.js';
import type { Stage } from '../plan.js';
import type { RunSetup } from '../run.js';

/** Over all data sets. Of more than `MOST_KEYS` positions, a share is picked by their keys. */
const MOST_ROWS = 1 << 22;
const MOST_KEYS = 1 << 18;
/** Separate data sets share a few short games, openings and endings, but not this much. */
const SHARED_GAMES = 0.1;
const SHARED_POSITIONS = 0.5;
const NOTABLE_POSITIONS = 0.1;
const LEAST_GAME_SAMPLES = 4;

interface Keys {
  folder: string;
  games: Set<number>;
  positions: Set<number>;
}

function positionKey(samples: Uint32Array, at: number, keyWords: number): number {
  let key = 0;
  for (let i = 0; i < keyWords; i++) key = Math.imul(key ^ (key >>> 15) ^ samples[at + i], 0x2c1b3c6d);
  return mix32(key);
}

async function readKeys(set: DataSet, sampler: Sampler, mostRows: number, oneIn: number): Promise<Keys> {
  const keys: Keys = { folder: set.folder, games: new Set(), positions: new Set() };
  let samples = new Uint32Array();
  for (let number = 0, read = 0; read < Math.min(mostRows, set.index.positions); number++) {
    const block = await set.readUnchecked(number);
    const rows = rowsOf(set, number, block, undefined, false);
    const game = set.index.games ? block.columns.game : undefined;
    if (samples.length < block.rows * sampler.words) samples = new Uint32Array(block.rows * sampler.words);
    for (let first = 0, end = 0; first < block.rows; first = end) {
      while (end < block.rows && game?.[end] === game?.[first]) end++;
      const count = sampler.select({ index: set.index, block, rows: rows.subarray(first, end) }, samples);
      let gameKey = 0;
      for (let i = 0; i < count; i++) {
        const key = positionKey(samples, i * sampler.words, sampler.keyWords);
        if (key % oneIn === 0) keys.positions.add(key | 0);
        gameKey = mix32(gameKey + key);
      }
      if (game && count >= LEAST_GAME_SAMPLES) keys.games.add(gameKey | 0);
    }
    read += block.rows;
    recycleBlock(block);
  }
  return keys;
}

function countShared(one: Set<number>, other: Set<number>): number {
  if (one.size > other.size) return countShared(other, one);
  let count = 0;
  for (const key of one) if (other.has(key)) count++;
  return count;
}

const shareOfSmaller = (one: Set<number>, other: Set<number>): number =>
  countShared(one, other) / Math.max(1, Math.min(one.size, other.size));

const percent = (share: number): string => `${Math.floor(100 * share)}%`;

function refuse(cause: string, advice: string): never {
  throw new IgnError('SAME_GAMES', `${cause}; ${advice}, or give --allow-repeats`);
}

function compareTraining(one: Keys, other: Keys): void {
  const games = shareOfSmaller(one.games, other.games);
  const both = `${one.folder} and ${other.folder}`;
  const advice = 'so they would be trained on twice';
  if (games > SHARED_GAMES)
    refuse(
      `${both} have the same games (${percent(games)} of the smaller), ${advice}`,
      'leave one out, or generate it with another --seed',
    );
  // A part that was picked out of the other data set may be meant to count twice.
  const positions = countShared(one.positions, other.positions) / Math.max(1, one.positions.size, other.positions.size);
  if (positions > SHARED_POSITIONS)
    refuse(`${both} have the same positions (${percent(positions)} of them), ${advice}`, 'leave one out');
}

function compareValidation(validation: Keys, training: Keys[], onWarning: RunSetup['onWarning']): void {
  const flatters = 'so the validation loss would flatter the net';
  const advice = 'leave out --validation, and games are held out';
  for (const { folder, games } of training) {
    const share = shareOfSmaller(validation.games, games);
    if (share > SHARED_GAMES)
      refuse(
        `the validation data ${validation.folder} has the same games as ${folder} (${percent(share)} of the smaller), ${flatters}`,
        advice,
      );
  }
  const found = [...validation.positions].filter((key) => training.some(({ positions }) => positions.has(key)));
  const share = found.length / validation.positions.size;
  const cause = `at least ${percent(share)} of the validation positions in ${validation.folder} are also training positions`;
  if (share > SHARED_POSITIONS) refuse(`${cause}, ${flatters}`, advice);
  if (share > NOTABLE_POSITIONS)
    onWarning?.(`${cause}, as happens when games share their openings; the validation loss is lower for it`);
}

/** Whoever weights a stage's data sets has said how often each is to be seen. */
const isWeighted = ({ data }: Stage, training: DataSet[]): boolean =>
  data.some(({ set, weight }) => weight !== training[set].index.positions);

export async function refuseRepeats({
  family,
  plan,
  training,
  validation,
  signal,
  onWarning,
}: RunSetup): Promise<void> {
  const mixtures = plan.stages.filter((stage) => stage.data.length > 1 && !isWeighted(stage, training));
  if (!mixtures.length && !validation.length) return;
  const sets = [...training, ...validation];
  const sampler = family.sampler(plan);
  const mostRows = MOST_ROWS / training.length;
  const rows = sets.reduce((sum, { index }) => sum + Math.min(mostRows, index.positions), 0);
  const keys: Keys[] = [];
  for (const set of sets) {
    signal?.throwIfAborted();
    keys.push(await readKeys(set, sampler, mostRows, Math.ceil(rows / MOST_KEYS)));
  }
  for (const { data } of mixtures)
    for (const [i, one] of data.entries())
      for (const other of data.slice(i + 1)) compareTraining(keys[one.set], keys[other.set]);
  for (const one of keys.slice(training.length)) compareValidation(one, keys.slice(0, training.length), onWarning);
}
