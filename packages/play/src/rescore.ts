import { IgnError, type TaskOptions } from '@ign-train/base';
import { defaultThreads, withFolderLock } from '@ign-train/base/internal';
import type { Block, DataSet, Layout } from '@ign-train/core';
import { allocateBlock, copyBlock, ResumableDataSet, sliceBlock } from '@ign-train/core/internal';
import { manifestPath, readArtifact, type Signing } from '@ign-train/provenance';
import { settledLimit } from './engine.js';
import type { Game } from './game.js';
import type { Labelled, LabellingOptions } from './generate/generate.js';
import { fixedPart, type FixedLimit, type Player, type PlayerFactory, type Variant } from './player.js';
import { playChosen } from './playout.js';
import { withPlayers } from './pool.js';
import type { ScoreFault } from './record.js';
import { keptLimit } from './trial/limits.js';
import { confirmedFacts, labelledKind, labellerOf, warnOfStraying } from './trial/trial.js';
import type { Confirmed, Findings, Labeller, SearchCounts } from './trial/trial.js';

/** Positions searched after one `newGame`. Clearing the engine for each would cost more than a shallow search. */
export const BATCH_ROWS = 64;

export interface RescoreOptions extends LabellingOptions {
  /** The folder of the data set whose positions are to be labelled. */
  data: string;
}

export interface RescoreDataOptions extends TaskOptions {
  data: string;
  out: string;
  limit: FixedLimit;
  player: PlayerFactory;
  labeller: Labeller;
  scoreUnit?: number;
  threads: number;
  signing?: Signing;
}

type Counts = Record<ScoreFault, number> & SearchCounts;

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

const noCounts = (): Counts => ({ missing: 0, bound: 0, mate: 0, searches: 0, strayed: 0 });

/** Copies of the rows from `first` on, a batch at a time, wherever the data set's blocks happen to end. */
export async function* batchesOf(dataSet: DataSet, layout: Layout, first: number): AsyncGenerator<Block> {
  let batch = allocateBlock(layout, BATCH_ROWS);
  let filled = 0;
  for (const [number, { firstRow, rows }] of dataSet.blocks.entries()) {
    if (firstRow + rows <= first) continue;
    const block = await dataSet.readBlock(number);
    for (let start = Math.max(0, first - firstRow); start < rows;) {
      const end = Math.min(rows, start + BATCH_ROWS - filled);
      copyBlock(layout, sliceBlock(layout, block, start, end), batch, filled);
      filled += end - start;
      start = end;
      if (filled < BATCH_ROWS) continue;
      yield batch;
      [batch, filled] = [allocateBlock(layout, BATCH_ROWS), 0];
    }
  }
  if (filled > 0) yield sliceBlock(layout, batch, 0, filled);
}

/** Replaces the moves and scores of a batch with the player's. */
export async function rescoreBatch(
  game: Game,
  batch: Block,
  player: Player,
  limit: FixedLimit,
  variant: Variant,
): Promise<Counts> {
  const counts = noCounts();
  await player.newGame();
  for (let row = 0; row < batch.rows; row++) {
    const fen = game.records.questionAt(batch, row, variant);
    const answer = fen === undefined ? {} : await player.search({ fen, moves: [], limit });
    if (answer.move !== undefined) playChosen(game.position(fen!, variant), answer.move, player);
    const fault = game.records.relabel(batch, row, answer, limit);
    if (fault) counts[fault]++;
    counts.searches++;
    counts.strayed += Number(keptLimit(player, answer, limit) === false);
  }
  return counts;
}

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
  const { out, limit, labeller, threads, signal, onProgress, onWarning } = options;
  const usual = game.records.kind();
  const parent = await readArtifact(options.data);
  const { solve, ...searchLimit } = limit;
  const stated = { ...labeller.identity, ...searchLimit, scoreUnit: options.scoreUnit ?? usual.scoreUnit };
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
  const total = input.index.positions;
  const facts = (): Confirmed => confirmedFacts(source, findings, state, data.kind.scoreUnit);

  function commit(): Promise<void> {
    const { positions } = writer;
    return data.commit(state, positions === total, {
      ...{ game: game.name, positions, games: input.index.games, derivation: { operation: 'rescore' } },
      sources: [{ ...source, ...facts(), positions, settings: { chess960, solve } }],
      parents: [parent],
      teachers: labeller.teachers,
    });
  }

  const work = async (batch: Block, player: Player): Promise<[Block, Counts]> => [
    batch,
    await rescoreBatch(game, batch, player, limit, { chess960 }),
  ];
  const pool = { factories: [options.player], variant: { chess960 }, threads, signal, onWarning };
  let isWriting = false;
  try {
    for await (const [batch, counts] of withPlayers(batchesOf(input, usual.columns, resumedFrom), work, pool)) {
      isWriting = true;
      await writer.append(batch);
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

/** Makes a data set from another one's positions and an engine's scores. */
export async function rescore(game: Game, options: RescoreOptions): Promise<RescoreResult> {
  const { out, threads = defaultThreads() } = options;
  const given = game.fixedLimit(options);
  const engine = await game.openEngine(options, options);
  const limit = fixedPart(settledLimit(engine, given));
  const labeller = labellerOf(game, engine, limit, options);
  const rescored = await rescoreData(game, { ...options, limit, player: engine.player, labeller, threads });
  return { out, manifest: manifestPath(out), engine: engine.identity.engine.name, ...rescored };
}
