import { IgnError } from '@ign-train/base';
import { type TaskOptions, settle, type OptionsOf } from '@ign-train/base/internal';
import { EvalFile } from '@ign-train/fm';
import { fmSimilarity, type FmSimilarity } from '@ign-train/fm/internal';
import { netSimilarity, NnueNet, type Similarity } from '@ign-train/nnue/internal';
import { findManifest } from '@ign-train/provenance';
import { similarityOptions } from '../options/nets.js';
import { openNet } from './nets.js';

const MAX_SEEDS = 8;

export interface SimilarityOptions extends OptionsOf<typeof similarityOptions, 'first' | 'second'>, TaskOptions {}

/** Only hints: a seed counts if its starting weights are found in the net. */
async function seedsOf(path: string): Promise<number[]> {
  const statements = [...((await findManifest(path).catch(() => undefined))?.statements.values() ?? [])];
  const seeds = statements.map(
    (one) => one.kind === 'net' && !one.predicate.startingWeights && one.predicate.parameters.seed,
  );
  return seeds.filter((seed): seed is number => Number.isSafeInteger(seed)).slice(0, MAX_SEEDS);
}

/** Whether two nets or checkpoints share an origin, judged from their weights alone. */
export async function similarity(
  first: string,
  second: string,
  given: SimilarityOptions = {},
): Promise<Similarity & Partial<FmSimilarity>> {
  const options = await settle(similarityOptions, { ...given, first, second });
  const a = (await openNet(first, options)).net;
  const b = (await openNet(second, options)).net;
  if (a instanceof EvalFile && b instanceof EvalFile) {
    if (options.seed !== undefined) options.onWarning?.('--seed has no effect on Reversi nets');
    return fmSimilarity(a, b);
  }
  if (!(a instanceof NnueNet && b instanceof NnueNet)) {
    const kinds = `${first} is a ${a.arch} net and ${second} a ${b.arch} net`;
    throw new IgnError('CANNOT_COMPARE', `${kinds}; only NNUE nets can be compared, or two Reversi nets`);
  }
  const seeds = [
    ...(await seedsOf(first)),
    ...(await seedsOf(second)),
    ...(options.seed === undefined ? [] : [options.seed]),
  ];
  return netSimilarity(a, b, seeds);
}
