// The tables of pieces that a preset's name can begin with.
import { IgnError } from '@ign-train/base';
import { describeFeatures } from '../description/inputs.js';
import type { PieceInputs } from '../description/types.js';
import { tabulate, type FeatureSet, type FeatureSetDefinition } from '../features.js';

const table = (length: number, at: (square: number) => number): number[] => Array.from({ length }, (_, i) => at(i));

export const halfKp: PieceInputs = {
  blackView: 'rotated',
  planes: 'by-type',
  kings: 'none',
  unusedRows: 1,
  kingBuckets: table(64, (square) => square),
};
export const halfKaV2: PieceInputs = { planes: 'by-type', kings: 'merged', kingBuckets: table(64, (square) => square) };
export const halfKaV2Mirrored: PieceInputs = {
  ...halfKaV2,
  mirror: 'e-h',
  kingBuckets: table(32, (cell) => 31 - cell),
};

/** `chess768`, then `_hm` to mirror the king onto files a to d, then `_k` and a bucket digit for each king square. */
function chess768(name: string): PieceInputs | undefined {
  const [match, mirrored, layout] = /^chess768(_hm)?(?:_k([0-9a-z]{1,64}))?$/.exec(name) ?? [];
  const cells = mirrored ? 32 : 64;
  if (!match || layout?.length > cells) return undefined;
  // A short layout repeats its last digit.
  const kingBuckets = layout && table(cells, (cell) => parseInt(layout[cell] ?? layout.at(-1), 36));
  return { mirror: mirrored ? 'a-d' : 'none', ...(kingBuckets && { kingBuckets }) };
}

const builtIn = new Map(Object.entries({ halfkp: halfKp, halfkav2: halfKaV2, halfkav2_hm: halfKaV2Mirrored }));
const defined = new Map<string, PieceInputs>();

export const builtInPieces = (name: string): PieceInputs | undefined => builtIn.get(name) ?? chess768(name);
export const findPieces = (name: string): PieceInputs | undefined => builtInPieces(name) ?? defined.get(name);

/** Makes architectures with this feature set known to the rest of the process. Their nets carry it with them. */
export function defineFeatureSet(definition: FeatureSetDefinition): FeatureSet {
  const { name } = definition;
  if (!/^[a-z][a-z0-9_]*$/.test(name) || findPieces(name)) {
    throw new IgnError('BAD_FEATURE_SET', `"${name}" is taken, or is not made of lower-case letters, digits and _`);
  }
  const features = tabulate(definition);
  defined.set(name, describeFeatures(features));
  return features;
}
