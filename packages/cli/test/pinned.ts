// Small runs on examples/data/validation.binpack, with the start of each net's SHA-256.
// Raise `numerics` in the family whenever one of these changes: older nets can then no longer be reproduced.

import { FIRST_DEFAULTS } from '../../nnue/test/samples.js';

export const PINNED_PARAMETERS = {
  ...FIRST_DEFAULTS,
  positions: 3000,
  batch: 500,
  scoreWeight: 0.8,
  target: 'igel-2.9.0',
};

export const PINNED_DIGESTS = [
  ['halfkp_32x2-8-8', '8f66cc5adf3c645e'],
  ['halfkav2_hm_64x2-15-32', '1d0488b6799531ab'],
  ['chess768_hm_k0011_32x2-1x4', '21ab89aad842c41e'],
];
