import { IgnError, type TaskOptions } from '@ign-train/base';
import { withFolderLock, type OptionsOf } from '@ign-train/base/internal';
import type { Block, DataSet, DataSetKind, Layout } from '@ign-train/core';
import { allocateBlock, copyBlock, ResumableDataSet, sliceBlock } from '@ign-train/core/internal';
import { manifestPath, readArtifact, type Signing } from '@ign-train/provenance';
import { settleFor } from './options/door.js';
import { rescoreOptions } from './options/generate.js';
import { settledLimit, type OpenedEngine } from './engine.js';
import type { Game } from './game.js';
import type { Labelled } from './generate/generate.js';
import { NEIGHBOUR_DEFAULTS } from './neighbours.js';
import { fixedPart, type Player, type PlayerFactory, type Variant } from './player.js';
import { withPlayers } from './pool.js';
import type { ScoreFault } from './record.js';
import {
  noCounts,
  relabelBatch,
  rowsPerParentRow,
  askedLimit,
  solvesOnly,
  statedLabelling,
  type Counts,
  type Labelling,
} from './relabel.js';
import { requireStaticScores } from './trial/static-scores.js';
import { confirmedFacts, labelledKind, labellerOf, warnOfStraying } from './trial/trial.js';
import type { Confirmed, Findings, Labeller } from './trial/trial.js';

/** Positions searched after one `newGame`. Clearing the engine for each would cost more than a shallow search. */
export const BATCH_ROWS = 64;

export interface RescoreOptions extends OptionsOf<typeof rescoreOptions>, TaskOptions {}

export interface RescoreDataOptions extends Pick<Labelling, 'limit' | 'neighbours'>, TaskOptions {
  data: string;
  out: string;
  player: PlayerFactory;
  labeller: Labeller;
  scoreUnit?: number;
  threads: number;
  signing?: Signing;
}

/** What the index keeps for a resume. The first release kept no findings and no counts of searches. */
interface State extends Counts, Variant {
  findings: Findings;
}

export interface Rescored extends Record<ScoreFault, number>, Variant, Pick<Confirmed, 'scoreUnit' | 'grades'> {
  positions: number;
  deterministic: boolean;
  resumedFrom: number;
}

export type RescoreResult = Labelled & Rescored;

/** Copies of the rows from `first` on, a batch at a time, wherever the data set's blocks happen to end. */
export async function* batchesOf(
  dataSet: DataSet,
  layout: Layout,
  first: number,
  size = BATCH_ROWS,
): AsyncGenerator<Block> {
  let batch = allocateBlock(layout, size);
  let filled = 0;
  for (const [number, { firstRow, rows }] of dataSet.blocks.entries()) {
    if (firstRow + rows <= first) continue;
    const block = await dataSet.readBlock(number);
    for (let start = Math.max(0, first - firstRow); start < rows;) {
      const end = Math.min(rows, start + size - filled);
      copyBlock(layout, sliceBlock(layout, block, start, end), batch, filled);
      filled += end - start;
      start = end;
      if (filled < size) continue;
      yield batch;
      [batch, filled] = [allocateBlock(layout, size), 0];
    }
  }
  if (filled > 0) yield sliceBlock(layout, batch, 0, filled);
}

/** What a score of `from` is multiplied by to be one of `to`. Both are taken as their engines printed them. */
export const scaleBetween = (from: DataSetKind, to: DataSetKind): number =>
  (to.printedUnit ?? to.scoreUnit) / (from.printedUnit ?? from.scoreUnit);

async function needsChess960({ records }: Game, dataSet: DataSet, task: TaskOptions): Promise<boolean> {
  let done = 0;
  for await (const block of records.needsChess960 ? dataSet : []) {
    task.signal?.throwIfAborted();
    if (records.needsChess960!(block)) return true;
    task.onProgress?.({ task: 'reading', done: (done += block.rows), total: dataSet.index.positions });
  }
  return false;
}

async function write(game: Game, input: DataSet, options: RescoreDataOptions): Promise<Rescored> {
  const { out, limit, neighbours, labeller, threads, signal, onProgress, onWarning } = options;
  const usual = game.records.kind();
  const parent = await readArtifact(options.data);
  const { solve, ...searchLimit } = limit ?? {};
  const stated = {
    ...labeller.identity,
    ...searchLimit,
    ...statedLabelling(options),
    scoreUnit: options.scoreUnit ?? usual.scoreUnit,
  };
  const source = { evidence: 'measured', supplies: 'scores', ...stated } as const;
  const run = { parent: parent.sha256, ...source, solve };
  const earlier = await ResumableDataSet.earlierIn<Partial<State>>(out, run, options);
  await input.checkSizes();
  const findings = earlier?.state.findings ?? (await labeller.trial());
  const chess960 = earlier?.state.chess960 ?? (await needsChess960(game, input, options));
  const state: State = { ...noCounts(), ...earlier?.state, chess960, findings };
  const kind = labelledKind(usual, findings, options.scoreUnit);
  const data = new ResumableDataSet<State, Layout>(out, kind, run, options.signing, earlier as never);
  const { writer, committed: resumedFrom } = data;
  const total = input.index.positions * rowsPerParentRow(options);
  const facts = (): Confirmed => confirmedFacts(source, findings, state, data.kind.scoreUnit);

  function commit(): Promise<void> {
    const { positions } = writer;
    return data.commit(state, positions === total, {
      ...{ game: game.name, positions, games: input.index.games, derivation: { operation: 'rescore' } },
      sources: [{ ...source, ...facts(), solvedEmpties: solve, positions, settings: { chess960, solve } }],
      parents: [parent],
      teachers: labeller.teachers,
    });
  }

  const labelling = { limit, neighbours, variant: { chess960 }, parentScale: scaleBetween(input.index, data.kind) };
  async function* numberedBatches(): AsyncGenerator<[Block, number]> {
    const first = resumedFrom / rowsPerParentRow(options);
    let number = first / BATCH_ROWS;
    for await (const batch of batchesOf(input, usual.columns, first)) yield [batch, number++];
  }
  const work = ([batch, number]: [Block, number], player: Player): ReturnType<typeof relabelBatch> =>
    relabelBatch(game, batch, number, player, labelling);
  const pool = { factories: [options.player], variant: { chess960 }, threads, signal, onWarning };
  let isWriting = false;
  try {
    for await (const { block, counts } of withPlayers(numberedBatches(), work, pool)) {
      isWriting = true;
      await writer.append(block);
      for (const [name, count] of Object.entries(counts)) state[name as keyof Counts] += count;
      if (data.isShardFull) await commit();
      isWriting = false;
      onProgress?.({ task: 'rescoring', done: writer.positions, total });
    }
  } finally {
    // A write that failed is not tried again: the next run goes on from the last commit.
    if (!isWriting && (writer.positions > data.committed || earlier?.needsSigning)) await commit();
  }
  if (resumedFrom < total) warnOfStraying(findings, state, options);
  const [{ missing, bound, mate }, { scoreUnit, grades }, { deterministic }] = [state, facts(), findings];
  return { positions: total, missing, bound, mate, deterministic, chess960, scoreUnit, grades, resumedFrom };
}

/** Writes a data set's positions again, in the same order, with a player's scores and best moves. It resumes. */
export async function rescoreData(game: Game, options: RescoreDataOptions): Promise<Rescored> {
  const input = await game.records.open(options.data);
  if (input.index.positions === 0) throw new IgnError('NO_POSITIONS', `${options.data}: there are no positions`);
  return withFolderLock(options.out, () => write(game, input, options));
}

function neighboursIn({ name, records }: Game, options: RescoreOptions): Labelling['neighbours'] {
  const { neighbours: count, neighbourPlies: plies = NEIGHBOUR_DEFAULTS.plies } = options;
  const { carry = NEIGHBOUR_DEFAULTS.carry, seed = NEIGHBOUR_DEFAULTS.seed } = options;
  if (count === undefined) return undefined;
  if (!records.neighboursOf) throw new IgnError('BAD_ARGUMENT', `--neighbours does not apply to ${name}`);
  return { count, plies, carry, seed };
}

function requireNoLimit({ name, records }: Game, options: RescoreOptions): void {
  if (!records.staticQuestionAt) throw new IgnError('BAD_ARGUMENT', `--static does not apply to ${name}`);
  if (Object.values(fixedPart(options)).some((value) => value !== undefined))
    throw new IgnError('BAD_SETTING', '--static labels without a search, so it takes no depth and no nodes');
}

/** An exact value is the game's own, so whatever net the engine holds is no part of the lineage. */
function solverOf({ records }: Game, { identity: { engine } }: OpenedEngine): Labeller {
  const findings: Findings = { deterministic: true, limit: 'measured', scoreUnit: records.kind().scoreUnit };
  return { identity: { engine, evaluation: 'solver' }, teachers: [], trial: async () => findings };
}

/** Makes a data set from another one's positions and an engine's scores. */
export async function rescore(game: Game, written: RescoreOptions): Promise<RescoreResult> {
  const options = await settleFor(game, rescoreOptions, written);
  const { out, threads } = options;
  const neighbours = neighboursIn(game, options);
  if (options.static) requireNoLimit(game, options);
  // A static evaluation is tried beside the shallowest search, which shows the engine's net and its unit.
  const given = game.fixedLimit(options.static ? { depth: 1 } : options);
  const engine = await game.openEngine(options, options);
  const settled = fixedPart(settledLimit(engine, askedLimit(given)));
  const searched = solvesOnly(given) ? given : settled;
  const searcher = solvesOnly(given) ? solverOf(game, engine) : labellerOf(game, engine, searched, options);
  async function staticTrial(): Promise<Findings> {
    await requireStaticScores(game, engine.player, options);
    return { ...(await searcher.trial()), limit: 'measured' };
  }
  const [limit, labeller] = options.static ? [undefined, { ...searcher, trial: staticTrial }] : [searched, searcher];
  const rescored = await rescoreData(game, { ...options, limit, neighbours, player: engine.player, labeller, threads });
  return { out, manifest: manifestPath(out), engine: engine.identity.engine.name, ...rescored };
}
