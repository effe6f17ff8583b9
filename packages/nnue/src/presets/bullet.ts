import type { NetDescription, PieceInputs } from '../description/types.js';

/** bullet's simple net. Engines ignore its padding, so ours keep their name there. */
export function bulletNet(name: string, pieces: PieceInputs, width: number, outputBuckets: number): NetDescription {
  // A factoriser's two parts get 480 each; rows that have none stay within the same.
  const hasBuckets = pieces.kingBuckets?.flat().some((bucket) => bucket > 0);
  return {
    version: 1,
    name,
    inputs: { pieces: { ...pieces, ...(!hasBuckets && { limit: 480 }) } },
    accumulator: { width, scale: 255, activation: 'screlu' },
    outputBuckets,
    layers: [{ width: 1, type: 'i16', scale: 64, beforeBias: { divide: 255 } }],
    value: { scale: 400 },
    file: ['l0w', 'l0b', 'l1w', 'l1b', { pad: 64, label: `[${name}]` }],
  };
}
