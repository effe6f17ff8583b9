import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { settle, writeAtomic } from '@ign-train/base/internal';
import { readManifest } from '@ign-train/provenance';
import { manifestPath, trainingStatement, writeMatchManifest } from '@ign-train/provenance/internal';
import { match } from '@ign-train/play';
import { type EngineChoice } from '@ign-train/play/internal';
import { matchOptions } from '../options/play.js';
import { gameNamed } from '../games.js';
import type { MatchResult } from '../play.js';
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
  const game = gameNamed(context.game);
  const sides = [(await game.openEngine(first, context)).identity, (await game.openEngine(second, context)).identity];
  const identity = { ...(await identityOf(matchKeys, step)), sides, candidate: await identify(first.net) };
  const folder = stepFolder(context, 'match', identity);
  const net = join(folder, basename(first.net));
  if (!existsSync(manifestPath(net))) {
    const given = { ...callOptions(matchOptions, step, { ...context, out: folder }), first, second };
    const played = await match(game, (await settle(matchOptions, given)) as never);
    // The manifest is the same whether or not the match was interrupted.
    const result = { ...played, resumedFrom: undefined };
    const { minElo = 0 } = step;
    const verdict = result.sprt ? { passed: result.sprt.accepted === 'H1' } : { passed: result.low > minElo, minElo };
    await writeAtomic(net, await readFile(first.net));
    const claims = { from: await readManifest(first.net), match: { ...verdict, ...result } };
    await writeMatchManifest(net, claims, context.signing);
  }
  return { net, match: trainingStatement(await readManifest(net))!.predicate.match as unknown as Promotion };
}
