import { type Tools } from './case.js';
import { verifyWith, type VerifyResult } from './verify.js';
import { type VerifyOptions } from './options.js';
import { openDataSet } from '../data/games.js';
import { sampleData } from '../data/sample.js';
import { gameNamed } from '../games.js';
import { reproduceManifest } from './reproduce.js';

const tools: Tools = {
  openDataSet,
  gameOf: ({ index }) => gameNamed(index.game),
  sample: sampleData,
  reproduce: (manifest, options) => reproduceManifest(manifest.name, manifest, options),
};

/** Checks a net, and tests what its manifest says by doing the work again. */
export const verify = (net: string, options: VerifyOptions): Promise<VerifyResult> => verifyWith(tools, net, options);
