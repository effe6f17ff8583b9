// The one place where labelled batches become a data set. Who labels them, and where, is the caller's affair.
import { IgnError } from '@ign-train/base';
import { withFolderLock } from '@ign-train/base/internal';
import type { DataSet } from '@ign-train/core';
import { type DataSetKind, type Layout, ResumableDataSet } from '@ign-train/core/internal';
import { readArtifact, type Signing } from '@ign-train/provenance';
import type { FoundUnit } from '../engine.js';
import { unevenUnit } from '../trial/units.js';
import type { Game } from '../game.js';
import { Journal, type Helper } from '../generate/journal.js';
import type { Variant } from '../player.js';
import { Shares } from '../queue/shares.js';
import type { ScoreFault } from '../record.js';
import { noCounts, rowsPerParentRow, solvesOnly, statedLabelling, type Counts, type Labelling } from '../relabel.js';
import { engineGate, type EngineGateOptions } from '../trial/engine-gate.js';
import { confirmedFacts, labelledKind, warnOfStraying } from '../trial/trial.js';
import type { Confirmed, Findings, Labeller } from '../trial/trial.js';
import { BATCH_ROWS, rowReader, type RowReader } from './batches.js';
import { parseTranscript, recite, type LabelledBatch } from './transcript.js';

/** Half a million rows, spread over the whole data set. */
const BLOCKS_SEARCHED_FOR_VARIANT = 32;

/** The batches from `first` to before `end` are to be labelled. */
export interface BatchWork {
  first: number;
  end: number;
  labelling: Labelling;
  /** Set where the scores are to be evened out by phase. */
  unit?: FoundUnit;
  /** The parent's digest, and its rows. */
  parent: string;
  rows: RowReader;
}

export interface RescoreDataOptions
  extends Pick<Labelling, 'limit' | 'neighbours'>, Partial<Variant>, EngineGateOptions {
  data: string;
  out: string;
  labeller: Labeller;
  signing?: Signing;
  /** Gives them in order. */
  batches(work: BatchWork): AsyncIterable<LabelledBatch & { by?: Helper }>;
}

/** What the index keeps for a resume. A run that was begun without one of these goes on without it. */
interface State extends Counts, Variant, Pick<Labelling, 'keepsExact'> {
  findings: Findings;
}

export interface Rescored extends Record<ScoreFault, number>, Variant, Pick<Confirmed, 'scoreUnit' | 'grades'> {
  positions: number;
  /** Exact values of the parent that no estimate replaced. */
  keptExact?: number;
  deterministic: boolean;
  resumedFrom: number;
}

/** What a score of `from` is multiplied by to be one of `to`. Both are taken as their engines printed them. */
export const scaleBetween = (from: DataSetKind, to: DataSetKind): number =>
  (to.printedUnit ?? to.scoreUnit) / (from.printedUnit ?? from.scoreUnit);

async function seemsChess960({ records }: Game, input: DataSet): Promise<boolean> {
  for await (const block of records.needsChess960 ? await input.glance(BLOCKS_SEARCHED_FOR_VARIANT) : [])
    if (records.needsChess960!(block)) return true;
  return false;
}

/** It refuses rows that the engine was not set up for. */
function parentRows({ records }: Game, input: DataSet, { chess960 }: Variant): RowReader {
  const read = rowReader(input, records.kind().columns);
  return async (first, count) => {
    const block = await read(first, count);
    if (chess960 || !records.needsChess960?.(block)) return block;
    const advice = 'rescore it into a new folder with --chess960';
    throw new IgnError('OPTION_NEEDED', `${input.folder}: there is Chess960 castling near row ${first}; ${advice}`);
  };
}

async function write(game: Game, input: DataSet, options: RescoreDataOptions): Promise<Rescored> {
  const { out, limit, neighbours, labeller, signing, signal, onProgress } = options;
  const { records } = game;
  const usual = records.kind();
  const parent = await readArtifact(options.data);
  const { solve, ...searchLimit } = limit ?? {};
  const stated = {
    ...labeller.identity,
    ...searchLimit,
    ...statedLabelling(options),
    scoreUnit: options.scoreUnit ?? usual.scoreUnit,
  };
  const source = { evidence: 'measured', supplies: 'scores', ...stated } as const;
  const run = { parent: parent.sha256, ...source, solve, chess960: options.chess960 || undefined };
  const earlier = await ResumableDataSet.earlierIn<Partial<State>>(out, run, options);
  await input.checkSizes();
  const findings = earlier?.state.findings ?? (await labeller.trial());
  // What neighbours carry over is the difference of two scores, so both are evened out by phase, or neither.
  if (!earlier && neighbours?.carry && !input.index.phaseUnits) delete findings.phaseUnits;
  const chess960 = earlier?.state.chess960 ?? run.chess960 ?? (await seemsChess960(game, input));
  const keepsExact = earlier ? earlier.state.keepsExact : records.isExact && true;
  const state: State = { ...noCounts(), ...earlier?.state, chess960, keepsExact, findings };
  const kind = { ...labelledKind(usual, findings, options.scoreUnit), codec: records.codec };
  const data = new ResumableDataSet<State, Layout>(out, kind, run, signing, earlier as never);
  const { writer } = data;
  const total = input.index.positions * rowsPerParentRow(options);
  const facts = (): Confirmed => confirmedFacts(source, findings, state, data.kind.scoreUnit);
  const journal = new Journal(out, run, parseTranscript, signing);
  const shares = new Shares(earlier?.artifact);
  const gate = engineGate(game, labeller.identity, { ...options, isInNetUnits: findings.isInNetUnits });

  async function commit(): Promise<void> {
    const { positions } = writer;
    gate.check();
    const settings = { chess960, solve, keepsExact: state.keptExact > 0 || undefined };
    await data.commit(state, positions === total, {
      game: game.name,
      positions,
      games: input.index.games,
      derivation: { operation: 'rescore' },
      sources: [{ ...source, ...facts(), solvedEmpties: solve, positions, settings }],
      parents: [parent],
      teachers: labeller.teachers,
      workers: shares.list(),
    });
    await journal.clear();
  }

  // A run that is stopped commits nothing more, or its shards would end elsewhere. The journal keeps its work.
  async function add({ block, counts }: LabelledBatch, by?: Helper): Promise<void> {
    // Solving leaves most rows with their parent's labels.
    if (!solvesOnly(limit)) gate.add(block);
    await writer.append(block);
    for (const [name, count] of Object.entries(counts)) state[name as keyof Counts] += count;
    shares.count(by);
    if (data.isShardFull || writer.positions === total) await commit();
  }

  const parentScale = scaleBetween(input.index, data.kind);
  const labelling = { limit, neighbours, keepsExact, variant: { chess960 }, parentScale };
  const rows = parentRows(game, input, state);
  const batchesDone = (): number => Math.ceil(writer.positions / rowsPerParentRow(options) / BATCH_ROWS);
  if (earlier?.needsSigning) await commit();
  for (const { record, by } of await journal.recover(batchesDone())) {
    signal?.throwIfAborted();
    await add(await recite(game, await rows(record.batch * BATCH_ROWS, BATCH_ROWS), record, labelling), by);
  }
  const resumedFrom = writer.positions;
  if (resumedFrom < total) {
    const end = Math.ceil(input.index.positions / BATCH_ROWS);
    for await (const batch of options.batches({
      first: batchesDone(),
      end,
      labelling,
      unit: unevenUnit(findings),
      parent: parent.sha256,
      rows,
    })) {
      journal.add(JSON.stringify(batch.record), batch.by);
      await add(batch, batch.by);
      onProgress?.({ task: 'rescoring', done: writer.positions, total });
    }
    warnOfStraying(findings, state, options);
  }
  const { missing, bound, mate, keptExact } = state;
  const { scoreUnit, grades } = facts();
  const counts = { positions: total, missing, bound, mate, ...(keptExact > 0 && { keptExact }) };
  return { ...counts, deterministic: findings.deterministic, chess960, scoreUnit, grades, resumedFrom };
}

/** Writes a data set's positions again, in the same order, with a player's scores and best moves. It resumes. */
export async function rescoreData(game: Game, options: RescoreDataOptions): Promise<Rescored> {
  const input = await game.records.open(options.data);
  if (input.index.positions === 0) throw new IgnError('NO_POSITIONS', `${options.data}: there are no positions`);
  return withFolderLock(options.out, () => write(game, input, options));
}
