// Which rows to replay. A filter, a weight or a sample may take only a small part of a data set, and that part could
// be the false one. So rows are drawn from what training reads, and followed back to the games that they came from.
import { type DataSet } from '@ign-train/core';
import { Random, type Plan, type Sampler, parametersOfStage, recordedPlan } from '@ign-train/core/internal';
import { originsOf } from '@ign-train/play/internal';
import type { Manifest } from '@ign-train/provenance';
import { type NetPredicate, type Statement, netsOf, trainingStatement, Unproved } from '@ign-train/provenance/internal';
import { familyOf } from '../train/families.js';
import type { Case } from './case.js';
import { isDerived, parentsFirst } from './derivations.js';
import type { Check } from './findings.js';
import { sameRowsIn } from './same-rows.js';

/** A short last stage shapes a net more than its length says, so no data set gets less than this share of the draws. */
const LEAST_SHARE = 0.1;

interface Draw {
  rows: number[];
  /** About how many rows of the set pass the filters. */
  passing: number;
}

/**
 * Draws evenly among the rows that pass a run's filters. Each row gets a random key, and the lowest keys win. Only rows
 * whose key could still win are read, and the gaps between those are geometric.
 */
export async function drawRows(set: DataSet, count: number, random: Random, sampler?: Sampler): Promise<Draw> {
  const { index } = set;
  const samples = new Uint32Array(sampler?.words ?? 0);
  for (let bound = Math.min(1, (2 * count + 16) / index.positions); ; bound = Math.min(1, 16 * bound)) {
    const gap = (): number => (bound < 1 ? Math.floor(Math.log(1 - random.float()) / Math.log1p(-bound)) : 0);
    const passed: number[] = [];
    let tried = 0;
    let row = gap();
    for (const [number, { firstRow, rows }] of set.blocks.entries()) {
      const block = sampler && row < firstRow + rows ? await set.readBlock(number) : undefined;
      for (; row < firstRow + rows; row += 1 + gap(), tried++) {
        const selection = block && { index, block, rows: Uint32Array.of(row - firstRow), random };
        if (!selection || sampler!.select(selection, samples) > 0) passed.push(row);
      }
    }
    if (passed.length >= count || bound === 1)
      return { rows: random.shuffle(passed).slice(0, count), passing: (index.positions * passed.length) / tried };
  }
}

/** A data set's part in a run. */
interface Part {
  /** Of the positions that the run saw. */
  share: number;
  /** How much of a false row's weight in the run it has in the draw, at least. A part of an epoch reads only some rows. */
  evenness: number;
}

/** The author would put the false rows where a draw is least likely to meet them. */
export function chanceOfCatching(parts: Part[], falseShare: number, draws: number): number {
  let left = falseShare;
  let met = 0;
  for (const { share, evenness } of parts.toSorted((a, b) => a.evenness - b.evenness)) {
    met += Math.min(left, share) * evenness;
    left -= Math.min(left, share);
  }
  return 1 - (1 - Math.min(1, met)) ** draws;
}

function want(found: Case, { id }: Statement, rows: number[]): void {
  found.known.rows.set(id, [...(found.known.rows.get(id) ?? []), ...rows]);
}

/** Nothing where the statement makes none. The same fault then fails its training. */
async function planOf(run: NetPredicate, found: Case): Promise<Plan | undefined> {
  const sizes = run.training.map((link) => found.statementOf(link).predicate.positions);
  try {
    return await recordedPlan(familyOf(run.architecture!), run, sizes);
  } catch {
    return undefined;
  }
}

/** So many positions of a data set, through one stage's filters. */
interface Reading {
  set: number;
  filters: Plan;
  seen: number;
}

function readingsOf(run: NetPredicate, plan: Plan): Reading[] {
  const readings = new Map<string, Reading>();
  let left = run.positionsSeen ?? 0;
  for (const [stage, { data, positions }] of plan.stages.entries()) {
    const filters = parametersOfStage(familyOf(plan.arch), plan, stage);
    const weights = data.reduce((sum, { weight }) => sum + weight, 0);
    const taken = Math.min(left, positions);
    for (const { set, weight } of taken > 0 ? data : []) {
      const key = JSON.stringify([set, filters]);
      readings.set(key, { set, filters, seen: (readings.get(key)?.seen ?? 0) + (taken * weight) / weights });
    }
    left -= taken;
  }
  return [...readings.values()];
}

async function drawForRun(run: NetPredicate, plan: Plan, random: Random, found: Case): Promise<Part[]> {
  const parts: Part[] = [];
  for (const { set, filters, seen } of readingsOf(run, plan)) {
    const statement = found.statementOf(run.training[set]);
    const share = seen / run.positionsSeen!;
    const count = Math.ceil(found.brief.games * Math.max(share, LEAST_SHARE));
    const sampler = familyOf(plan.arch).sampler(filters);
    const { rows, passing } = await drawRows(await found.dataSet(statement), count, random, sampler);
    want(found, statement, rows);
    const epochs = seen / Math.max(1, passing);
    parts.push({ share, evenness: epochs / Math.ceil(epochs) });
  }
  return parts;
}

/** The data sets whose parents lead to anything that can be replayed, each after its parents. */
function withGamesBehind(manifest: Manifest): Statement<'data-set'>[] {
  const leadsToGames = new Set<string | undefined>();
  return parentsFirst(manifest).filter(({ id, predicate: { sources, parents } }) => {
    const hasGamesBehind = parents.some(({ statement }) => leadsToGames.has(statement));
    if (hasGamesBehind || sources.some(({ evidence }) => evidence === 'measured')) leadsToGames.add(id);
    return hasGamesBehind;
  });
}

/** Hands the rows that are wanted of a data set on to its parents. */
async function followBack(statement: Statement<'data-set'>, found: Case): Promise<void> {
  const rows = [...new Set(found.known.rows.get(statement.id))];
  const parents = statement.predicate.parents.map((link) => found.statementOf(link));
  if (rows.length === 0) return;
  const dataSet = await found.dataSet(statement);
  const inputs = [];
  for (const parent of parents) inputs.push(await found.dataSet(parent));
  if (isDerived(statement)) {
    for (const [at, origins] of (await sameRowsIn(inputs, dataSet, rows, found.task)).entries())
      want(found, parents[at], origins);
    return;
  }
  const origins = [];
  for (const row of rows) origins.push(...(await originsOf(row, dataSet, inputs[0], statement.predicate.sources[0])));
  want(found, parents[0], origins);
}

export const rowsAreDrawn: Check = {
  name: 'games',
  comesFirst: true,
  subjects: ({ head }) => [head],
  async test(head, found) {
    const { manifest, brief, known } = found;
    // The checks that need a missing set say so, and then no chance is given.
    const unlessMissing = (error: unknown): Part[] | Promise<never> =>
      error instanceof Unproved ? [] : Promise.reject(error);
    const random = new Random(brief.seed);
    const runs: Part[][] = [];
    if (head.kind === 'data-set') {
      if (found.has(head)) want(found, head, (await drawRows(await found.dataSet(head), brief.games, random)).rows);
      runs.push([{ share: 1, evenness: 1 }]);
    }
    for (const run of new Set(netsOf(manifest).map((net) => trainingStatement(manifest, net)?.predicate))) {
      if (run?.evidence !== 'measured' || run.training.length === 0) continue;
      const plan = await planOf(run, found);
      if (plan) runs.push(await drawForRun(run, plan, random, found).catch(unlessMissing));
    }
    for (const set of withGamesBehind(manifest).reverse()) await followBack(set, found).catch(unlessMissing);
    const chances = runs.map((parts) => chanceOfCatching(parts, brief.forgery, brief.games));
    known.chance = chances.length > 0 ? Math.min(...chances) : undefined;
    return {};
  },
};
