// Whether an engine kept to its limit, by what it says of each search.
import type { FixedLimit, Player, SearchResult } from '../player.js';

/** From here on a score is a known result, at which a search may stop early. */
const DECIDED = 10_000;
/** Engines look at their count of nodes only every few thousand. */
const NODES_BETWEEN_LOOKS = 5000;
/** In a sound engine a few searches stray: a forced move, or a dead draw that reaches the greatest depth. */
const MAX_STRAYED_SHARE = 0.2;

/** Undefined where the answer does not tell. */
export function keptLimit(
  { keepsLimits }: Player,
  { score, depth, nodes }: SearchResult,
  limit: FixedLimit,
): boolean | undefined {
  if (keepsLimits) return true;
  if (score?.unit !== 'cp' || Math.abs(score.value) >= DECIDED) return undefined;
  if (limit.depth !== undefined) return depth === undefined ? undefined : depth === limit.depth;
  if (nodes === undefined) return undefined;
  const { softNodes, nodes: hard } = limit;
  // Many engines report only finished iterations, and a soft limit lets the last one run on.
  const [least, most] = softNodes ? [softNodes / 2, hard ? 2 * hard : 100 * softNodes] : [hard! / 8, 2 * hard!];
  return nodes >= least && nodes <= most + NODES_BETWEEN_LOOKS;
}

export const strayedTooOften = (strayed: number, searches: number): boolean => strayed > MAX_STRAYED_SHARE * searches;

export function describeLimit({ depth, nodes, softNodes }: FixedLimit): string {
  return depth ? `depth ${depth}` : softNodes ? `${softNodes} soft nodes` : `${nodes} nodes`;
}

/** Why a few searches do not confirm their limit, if they do not. */
export function doubtAboutLimit(player: Player, answers: SearchResult[], limit: FixedLimit): string | undefined {
  const verdicts = answers.map((answer) => keptLimit(player, answer, limit));
  const [kept, strayed] = [true, false].map((verdict) => answers.filter((_, at) => verdicts[at] === verdict));
  const mostNodes = Math.max(...answers.map(({ nodes = 0 }) => nodes));
  // Some search must end its last iteration near the limit, or the engine is keeping a smaller one.
  const comesNear = player.keepsLimits || limit.depth || mostNodes >= (limit.softNodes ?? limit.nodes!) / 3;
  if (kept.length > 2 * strayed.length && comesNear) return undefined;
  const [example] = [...strayed, ...kept];
  if (!example) return `${player.name} does not say how ${limit.depth ? 'deep it searches' : 'many nodes it searches'}`;
  const { depth, nodes } = example;
  const reported = [depth !== undefined && `depth ${depth}`, nodes !== undefined && `${nodes} nodes`].filter(Boolean);
  return `${player.name} ignores its limit: asked for ${describeLimit(limit)}, it reports ${reported.join(' and ')}`;
}
