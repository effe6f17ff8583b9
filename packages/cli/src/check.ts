import { resolve } from 'node:path';
import { doubtAboutEmbedding } from '@ign-train/play/internal';
import { checkNets as checkLineages, type CheckOptions, type CheckReport } from '@ign-train/provenance';
import { gameOfNets, games } from './games.js';

/** The check of `@ign-train/provenance`, which here can also ask an engine that reorders its net for its values. */
export function checkNets(patterns: string[], options: CheckOptions = {}): Promise<CheckReport> {
  async function doubtAboutEngine(engine: string, net: string): Promise<string | undefined> {
    const game = (await gameOfNets(net)) ?? games[0];
    return doubtAboutEmbedding(game, { engine: resolve(engine), net, isEmbedded: true }, { signal: options.signal });
  }
  return checkLineages(patterns, { doubtAboutEngine, ...options });
}
