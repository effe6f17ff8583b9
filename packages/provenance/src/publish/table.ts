// The columns of the generation table, worked out from a lineage.
import { formatCount } from '@ign-train/base/internal';
import { searchLimit, sourceName, suppliesScores } from '../labels.js';
import type { Manifest } from '../sign/manifest.js';
import { evaluationOf } from '../check/source-rules.js';
import { gamesKey } from '../check/same-games.js';
import type { Link, Source, Statement, TableRow } from '../sign/statements.js';
import { splitName } from '../check/versions.js';
import { trainingStatement } from '../sign/write.js';

const UNKNOWN = 'not stated';

/** The training runs of one generation that led to a net, the earliest first. */
export function runsOf(manifest: Manifest, net: Statement): Statement<'net'>[] {
  const runs: Statement<'net'>[] = [];
  for (let run = trainingStatement(manifest, net); run;) {
    if (runs.length > 0 && run.predicate.generation !== runs[0].predicate.generation) break;
    runs.push(run);
    const start = manifest.statements.get(run.predicate.startingWeights?.statement ?? '');
    run = start && trainingStatement(manifest, start);
  }
  return runs.reverse();
}

function dataSets(manifest: Manifest, links: Link[]): Statement<'data-set'>[] {
  const statements = new Set(links.map((link) => manifest.statements.get(link.statement ?? '')));
  return [...statements].filter((statement) => statement?.kind === 'data-set');
}

/** Data sets and their parents. `labelsOnly` stops at those whose scores were kept. */
export function setsBehind(
  manifest: Manifest,
  start: Statement<'data-set'>[],
  labelsOnly: boolean,
): Statement<'data-set'>[] {
  // Solving the endings leaves the parents' other scores as they were, and neighbours may carry theirs on.
  const replacesScores = ({ supplies, evaluation, neighbours, settings }: Source): boolean =>
    supplies === 'scores' && evaluation !== 'solver' && !settings?.keepsExact && !neighbours?.carry;
  const sets = new Set(start);
  for (const { predicate } of sets) {
    if (labelsOnly && predicate.sources.some(replacesScores)) continue;
    for (const parent of dataSets(manifest, predicate.parents)) sets.add(parent);
  }
  return [...sets];
}

function sourcesBehind(manifest: Manifest, start: Statement<'data-set'>[], labelsOnly: boolean): Source[] {
  const sources = setsBehind(manifest, start, labelsOnly).flatMap(({ predicate }) => predicate.sources);
  return labelsOnly ? sources.filter(suppliesScores) : sources;
}

const sorted = (values: Iterable<string>): string[] =>
  [...new Set(values)].sort((a, b) => a.localeCompare(b, 'en', { numeric: true }));

/** `Igel 2.6.0, 2.9.0` */
function sourceColumn(sources: Source[]): string {
  const versions = new Map<string, string[]>();
  for (const source of sources) {
    const name = source.origin === undefined ? source.engine?.name : undefined;
    const { engine, version } = name ? splitName(name) : { engine: sourceName(source) };
    versions.set(engine, sorted([...(versions.get(engine) ?? []), ...(version ? [version] : [])]));
  }
  return [...versions].map(([engine, list]) => `${engine} ${list.join(', ')}`.trim()).join('; ');
}

/** Of sets that hold the same games only the largest, and no sample of sets that count themselves. */
function withoutRepeats(manifest: Manifest, sets: Statement<'data-set'>[]): Statement<'data-set'>[] {
  const byGames = new Map<string, Statement<'data-set'>>();
  for (const set of sets) {
    const { sources, parents, positions } = set.predicate;
    const isCounted = (parent: Statement): boolean => sets.some(({ sha256 }) => sha256 === parent.sha256);
    if (sources.length === 0 && parents.length > 0 && dataSets(manifest, parents).every(isCounted)) continue;
    const key = gamesKey(set);
    if (positions > (byGames.get(key)?.predicate.positions ?? -1)) byGames.set(key, set);
  }
  return [...byGames.values()];
}

/** `2.3b d8, 500m d12`. A sample of mixed depths has one count for all of them, as nobody counted each. */
function quantityColumn(manifest: Manifest, sets: Statement<'data-set'>[]): string {
  const counts = new Map<string, number>();
  const add = (sources: Source[], positions: number): void => {
    const limits = sorted(sources.flatMap((source) => searchLimit(source) ?? [])).join('+');
    counts.set(limits, (counts.get(limits) ?? 0) + positions);
  };
  for (const set of withoutRepeats(manifest, sets)) {
    const { positions, parents, sources } = set.predicate;
    const isSplit = parents.length === 0 && sources.every((source) => (source.supplies ?? 'both') === 'both');
    if (isSplit) for (const source of sources) add([source], source.positions);
    else add(sourcesBehind(manifest, [set], true), positions);
  }
  return sorted(counts.keys())
    .map((limits) => `${formatCount(counts.get(limits)!)} ${limits}`.trim())
    .join(', ');
}

/** A net's row. It counts the training data of the net's own generation, and neither validation data nor teachers'. */
export function tableRow(manifest: Manifest, net: Statement = manifest.head): TableRow {
  const runs = runsOf(manifest, net);
  const links = runs.flatMap((run) => run.predicate.training);
  const sets = dataSets(manifest, links);
  const types = sourcesBehind(manifest, sets, true).map((source) => evaluationOf(source)?.toUpperCase() ?? UNKNOWN);
  const bare = links.some((link) => !link.statement) && 'files without a manifest';
  return {
    generation: runs.at(-1)?.predicate.generation ?? UNKNOWN,
    architecture: runs.at(-1)?.predicate.architecture ?? UNKNOWN,
    source: [sourceColumn(sourcesBehind(manifest, sets, false)), bare].filter(Boolean).join('; ') || UNKNOWN,
    quantity: quantityColumn(manifest, sets) || UNKNOWN,
    dataType: sorted(types).join(', ').replace('NONE', 'game results') || (sets.length > 0 ? 'game results' : UNKNOWN),
    net: net.name,
  };
}
