import { existsSync } from 'node:fs';
import { readFile, rm } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { writeAtomic } from '@ign-train/base/internal';
import { manifestPath, readManifest } from '@ign-train/provenance';
import { trainingStatement, writeMatchManifest } from '@ign-train/provenance/internal';
import { matchOptions } from '../options/match.js';
import { match } from '../play/calls.js';
import type { EngineChoice } from '../play/engine.js';
import { playOf } from '../play/games.js';
import type { MatchResult } from '../play/match.js';
import { matchKeys, type MatchStep } from './schema.js';
import { callOptions, identify, identityOf, stepFolder, type StepContext } from './steps.js';

/** The `match` of a candidate's manifest. `first` is the candidate. */
export interface Promotion extends MatchResult {
  passed: boolean;
  /** Without an SPRT: what the low end of the interval had to exceed. */
  minElo?: number;
}

export interface PlayedCandidate {
  /** A copy of the net, beside a manifest that holds the match. */
  net: string;
  match: Promotion;
}

/** Plays a candidate against the best so far, once. Its manifest is written last, and is the record of the step. */
export async function matchStep(
  step: MatchStep,
  first: EngineChoice & { net: string },
  second: EngineChoice,
  context: StepContext,
): Promise<PlayedCandidate> {
  const play = playOf(context.game);
  const sides = [await play.identify(first, context), await play.identify(second, context)];
  const identity = { ...(await identityOf(matchKeys, step)), sides, candidate: await identify(first.net) };
  const folder = stepFolder(context, 'match', identity);
  const [net, pgn] = [join(folder, basename(first.net)), join(folder, 'games.pgn')];
  if (!existsSync(manifestPath(net))) {
    await rm(pgn, { force: true });
    const result = await match({
      ...callOptions(matchOptions, step, { ...context, out: undefined }),
      first,
      second,
      pgn,
    });
    const { minElo = 0 } = step;
    const verdict = result.sprt ? { passed: result.sprt.accepted === 'H1' } : { passed: result.low > minElo, minElo };
    await writeAtomic(net, await readFile(first.net));
    const claims = { from: await readManifest(first.net), match: { ...verdict, ...result } };
    await writeMatchManifest(net, claims, context.signing);
  }
  return { net, match: trainingStatement(await readManifest(net))!.predicate.match as unknown as Promotion };
}
