import { resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { IgnError } from '@ign-train/base';
import type { Layout } from '../data/block.js';
import type { DataSet } from '../data/data-set.js';
import { parseMemoryLimit } from './database.js';
import type { GameTable } from './table.js';

export interface Stratum {
  /** An SQL condition. */
  where: string;
  weight: number;
}

export interface SampleSettings {
  /** An SQL condition that a row must meet. */
  where?: string;
  /** A row has the weight of the first stratum that it falls in, or else 1. Its chance of being taken is in proportion. */
  strata?: Stratum[];
  /** Each input's share of the result. */
  mix?: number[];
  /** How many rows to take; as many as the weights allow unless given. */
  positions?: number;
  /** Keep only the first row of each position. */
  dedupe?: boolean;
  shuffle?: boolean;
  /** A second folder, which gets whole games. */
  validationOut?: string;
  /** The share of games that go there; 0.05 unless given. */
  validationShare?: number;
  /** 0 unless given. */
  seed?: number;
  /** What DuckDB may hold before it spills to disk, such as `4GB`; 384MB unless given. */
  memoryLimit?: string;
  /** The way in which these settings become bytes. A statement that names none was made with 1. */
  sampler?: number;
}

export const SAMPLER = 2;

function refuse(message: string): never {
  throw new IgnError('BAD_ARGUMENT', message);
}

const isWeight = (value: number): boolean => value >= 0 && value <= 1e12;

/** Those of any input. Rows from an input that lacks a column get zeros there. */
export const columnsOf = (inputs: DataSet[]): Layout => Object.assign({}, ...inputs.map(({ index }) => index.columns));

export function checkSample(inputs: DataSet[], table: GameTable, folder: string, settings: SampleSettings): void {
  const { where, strata = [], mix, positions, validationOut, validationShare } = settings;
  const [first] = inputs;
  if (!first) refuse('a sample needs a data set to draw from');
  const columns = columnsOf(inputs);
  parseMemoryLimit(settings.memoryLimit);
  if (![undefined, 1, SAMPLER].includes(settings.sampler))
    refuse(`sampler ${settings.sampler} needs a newer ign-train`);
  for (const { folder, index } of inputs) {
    const differs = (what: string): never =>
      refuse(`${folder} and ${first.folder} cannot be mixed: their ${what} differ`);
    if (index.game !== first.index.game) differs('games');
    if (Object.entries(index.columns).some(([name, column]) => !isDeepStrictEqual(column, columns[name])))
      differs('columns');
    if (index.scoreUnit !== first.index.scoreUnit && !table.rescale) differs('score units');
  }
  if ([where, ...strata.map(({ where }) => where)].some((text) => text?.trim() === ''))
    refuse('an SQL condition is empty');
  if (![...strata.map(({ weight }) => weight), ...(mix ?? [])].every(isWeight))
    refuse('weights and shares must be numbers from 0 to 1e12');
  if (mix && mix.length !== inputs.length) refuse(`the mix has ${mix.length} shares for ${inputs.length} data sets`);
  if (positions !== undefined && !(Number.isSafeInteger(positions) && positions > 0))
    refuse('positions must be a whole number from 1');
  if (validationShare !== undefined && !validationOut) refuse('a validation share needs a folder to write it to');
  if (validationShare !== undefined && !(validationShare > 0 && validationShare < 1))
    refuse('the validation share must be between 0 and 1');
  if (validationOut && resolve(validationOut) === resolve(folder))
    refuse('the validation data needs a folder of its own');
}
