import { IgnError } from '@ign-train/base';
import { settle } from '@ign-train/base/internal';
import { netSimilarity, NnueNet, type Similarity } from '@ign-train/nnue';
import { similarityOptions } from '../options/nets.js';
import { openNet, type NetOptions } from './nets.js';

async function openChessNet(path: string, options: NetOptions): Promise<NnueNet> {
  const { net } = await openNet(path, options);
  if (net instanceof NnueNet) return net;
  throw new IgnError('CANNOT_COMPARE', `${path} is a ${net.arch} net; only NNUE nets can be compared`);
}

/** Whether two nets or checkpoints share an origin, judged from their weights alone. */
export async function similarity(first: string, second: string, given: NetOptions = {}): Promise<Similarity> {
  const options = await settle(similarityOptions, { ...given, first, second });
  return netSimilarity(await openChessNet(first, options), await openChessNet(second, options));
}
