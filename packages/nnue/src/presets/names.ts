// Names that expand to descriptions: `FEATURES_WIDTHx2-HIDDEN-HIDDEN` and `FEATURES_WIDTHx2-1[xBUCKETS]`.
import { IgnError } from '@ign-train/base';
import { didYouMean } from '@ign-train/base/portable';
import { MAX_BUCKETS, MAX_HIDDEN, MAX_WIDTH, WIDTH_STEP } from '../description/limits.js';
import type { NetDescription } from '../description/types.js';
import { bulletNet } from './bullet.js';
import { builtInPieces, findPieces } from './feature-sets.js';
import { STOCKFISH_FORMATS, stockfishNet } from './stockfish.js';

/** In a checkpoint or manifest that has no description, these names stand for uncompressed files. */
const COMPRESSED = [128, 1536, 2560, 3072].map((width) => `halfkav2_hm_${width}x2-15-32`);

export const KNOWN_ARCHITECTURES: readonly string[] = [
  'halfkp_256x2-32-32',
  'halfkav2_512x2-16-32',
  'halfkav2_hm_1024x2-8-32',
  'halfkav2_hm_1024x2-15-32',
  ...COMPRESSED,
  'halfkav2_hm_threats_1024x2-15-32',
  'halfkav2_hm_threats_pairs_1024x2-32-32',
  'chess768_128x2-1',
  'chess768_hm_256x2-1x8',
];

const PRESET_NAME = /^(.+)_(\d+)x2-(?:(\d+)-(\d+)|1(?:x(\d+))?)$/;

interface Variant {
  isCompressed?: boolean;
  /** Finds the table that the name begins with. */
  piecesOf?: typeof findPieces;
}

export function expandPreset(given: string, { isCompressed, piecesOf = findPieces }: Variant = {}): NetDescription {
  const fail = (cause: string): never => {
    throw new IgnError('BAD_ARCHITECTURE', `unknown architecture "${given}": ${cause}`);
  };
  const [, features = '', ...numbers] = PRESET_NAME.exec(given.trim().toLowerCase()) ?? [];
  const pieces = piecesOf(features);
  const format = STOCKFISH_FORMATS.get(features);
  if (!features || !(pieces || format))
    fail(
      `expected a description's .yaml file, or a name such as ${KNOWN_ARCHITECTURES[0]}${didYouMean(given, KNOWN_ARCHITECTURES)}`,
    );
  const [width, hidden1, hidden2, buckets] = numbers.map((digits = '1') => Number(digits));
  if (hidden1 < 1 || hidden2 < 1 || Math.max(hidden1, hidden2) > MAX_HIDDEN)
    fail(`hidden layers have 1 to ${MAX_HIDDEN} outputs`);
  if (buckets < 1 || buckets > MAX_BUCKETS) fail(`there can be 1 to ${MAX_BUCKETS} output buckets`);
  if (width < WIDTH_STEP || width > MAX_WIDTH || width % WIDTH_STEP)
    fail(`the width must be a multiple of ${WIDTH_STEP}, up to ${MAX_WIDTH}`);
  const start = `${features}_${width}x2`;
  if (numbers[1] === undefined) {
    if (!pieces) return fail(`no preset has a single layer after ${features}; write a description`);
    return bulletNet(`${start}-1${buckets > 1 ? `x${buckets}` : ''}`, pieces, width, buckets);
  }
  if (!format) return fail(`no preset has hidden layers after ${features}; use ${start}-1, or write a description`);
  const name = `${start}-${hidden1}-${hidden2}`;
  const compressed = format.tables !== undefined || (isCompressed ?? COMPRESSED.includes(name));
  return stockfishNet(name, format, { width, hidden: [hidden1, hidden2], isCompressed: compressed });
}

/** What a stored name stands for when no description is stored beside it. */
export const expandStoredName = (name: string): NetDescription => expandPreset(name, { isCompressed: false });

function attempt(name: string, variant: Variant): NetDescription[] {
  try {
    return [expandPreset(name, variant)];
  } catch {
    return [];
  }
}

/** What any process makes of the stored name alone, if anything. */
export const builtInMeanings = (name: string): NetDescription[] =>
  attempt(name, { isCompressed: false, piecesOf: builtInPieces });

/** Everything that may bear this description's name: also a net with its table, given to `defineFeatureSet` elsewhere. */
export function namesakes({ name = '', inputs }: NetDescription): NetDescription[] {
  const { masks, kingBuckets, planes } = inputs.pieces;
  const piecesOf: Variant['piecesOf'] = (features) =>
    builtInPieces(features) ?? (masks && { masks, kingBuckets, planes });
  return [...attempt(name, { piecesOf }), ...builtInMeanings(name)];
}
