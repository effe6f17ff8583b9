import { IgnError, type TaskOptions } from '@ign-train/base';
import { settle, type OptionsOf } from '@ign-train/base/internal';
import { netSimilarity, NnueNet, type Similarity } from '@ign-train/nnue';
import { findManifest } from '@ign-train/provenance';
import { similarityOptions } from '../options/nets.js';
import { openNet, type NetOptions } from './nets.js';

const MAX_SEEDS = 8;

export interface SimilarityOptions extends OptionsOf<typeof similarityOptions, 'first' | 'second'>, TaskOptions {}

async function openChessNet(path: string, options: NetOptions): Promise<NnueNet> {
  const { net } = await openNet(path, options);
  if (net instanceof NnueNet) return net;
  throw new IgnError('CANNOT_COMPARE', `${path} is a ${net.arch} net; only NNUE nets can be compared`);
}

/** Only hints: a seed counts if its starting weights are found in the net. */
async function seedsOf(path: string): Promise<number[]> {
  const statements = [...((await findManifest(path).catch(() => undefined))?.statements.values() ?? [])];
  const seeds = statements.map(
    (one) => one.kind === 'net' && !one.predicate.startingWeights && one.predicate.parameters.seed,
  );
  return seeds.filter((seed): seed is number => Number.isSafeInteger(seed)).slice(0, MAX_SEEDS);
}

/** Whether two nets or checkpoints share an origin, judged from their weights alone. */
export async function similarity(first: string, second: string, given: SimilarityOptions = {}): Promise<Similarity> {
  const options = await settle(similarityOptions, { ...given, first, second });
  const seeds = [
    ...(await seedsOf(first)),
    ...(await seedsOf(second)),
    ...(options.seed === undefined ? [] : [options.seed]),
  ];
  return netSimilarity(await openChessNet(first, options), await openChessNet(second, options), seeds);
}
