import { EvalFile } from '@ign-train/fm';
import * as reversi from '../../reversi/test/support.js';

export function syntheticNet(seed: number, width: number): EvalFile {
  const { weights, latents } = reversi.syntheticNet(seed, width);
  return new EvalFile(weights, latents);
}
