// The one place where played games become a data set. Who plays them, and where, is the caller's affair.
import { IgnError } from '@ign-train/base';
import { withFolderLock } from '@ign-train/base/internal';
import { type Layout, ResumableDataSet } from '@ign-train/core/internal';
import type { Signing, Source } from '@ign-train/provenance';
import type { Game, RowMaker, SkipCounts } from '../game.js';
import { Shares } from '../queue/shares.js';
import { parseRecord, type GameRecord } from '../record.js';
import type { SelfPlaySettings } from '../rules.js';
import { engineGate, type EngineGate, type EngineGateOptions } from '../trial/engine-gate.js';
import { confirmedFacts, labelledKind, warnOfStraying } from '../trial/trial.js';
import type { Confirmed, Findings, Labeller, SearchCounts } from '../trial/trial.js';
import { Journal, type PlayedGame } from './journal.js';
import { openRepeatTable, type RepeatTable } from './repeat-table.js';
import { SavedRepeats } from './saved-repeats.js';
import { PendingGames } from './stored-games.js';

export interface WriteGamesOptions extends EngineGateOptions, Pick<Source, 'book' | 'genfens'> {
  out: string;
  positions: number;
  settings: SelfPlaySettings;
  labeller: Labeller;
  signing?: Signing;
  /** Plays the games from this number on, and gives them in order. */
  games(first: number, findings: Findings): AsyncIterable<PlayedGame>;
}

export interface GameCounts {
  games: number;
  skipped: SkipCounts;
  lopsidedOpenings: number;
  /** Games that broke the engine twice. */
  failedGames: number;
}

export interface WrittenGames extends GameCounts, Pick<Confirmed, 'scoreUnit' | 'grades'> {
  positions: number;
  deterministic: boolean;
  /** The positions that the folder's shards held already. */
  resumedFrom: number;
}

/** What the index keeps for a resume. The first release kept no findings, and in Reversi no counts either. */
interface State extends GameCounts, SearchCounts {
  findings: Findings;
}

const MAX_BARREN_GAMES = 50;
/** Bounds a shard where the filters keep very little. */
const MAX_SHARD_GAMES = 50_000;

const total = (counts: SkipCounts): number => Object.values(counts).reduce((sum, count) => sum + count, 0);

/** All that decides the rows: what the statement says of a run before its trial, and before it has any counts. */
function describeRun({ records }: Game, options: WriteGamesOptions): Omit<Source, 'positions'> {
  const { book, genfens, labeller, scoreUnit = records.kind().scoreUnit } = options;
  const { depth, nodes, softNodes, seed, ...others } = options.settings;
  const pick = (isFilter: boolean): [string, unknown][] =>
    Object.entries(others).filter(([name]) => records.filterNames.includes(name) === isFilter);
  return {
    evidence: 'measured',
    ...labeller.identity,
    depth,
    nodes,
    softNodes,
    scoreUnit,
    seed,
    book,
    genfens,
    filters: records.filterNames.length > 0 ? Object.fromEntries(pick(true)) : undefined,
    settings: Object.fromEntries(pick(false)),
  };
}

function barrenError(skipped: SkipCounts): IgnError {
  const reasons = Object.entries(skipped).map(([reason, count]) => `${count} ${reason}`);
  const advice =
    skipped.repeated > skipped.missing + skipped.bound
      ? 'use more random plies or more openings'
      : 'check the filters, and that the engine prints exact scores';
  return new IgnError(
    'NO_POSITIONS',
    `${MAX_BARREN_GAMES} games in a row gave no position (skipped: ${reasons.join(', ')}); ${advice}`,
  );
}

/** A data set that grows a game at a time. */
class GameWriter {
  readonly #journal: Journal<GameRecord>;
  readonly #savedRepeats: SavedRepeats;
  readonly #shares: Shares;
  readonly #gate: EngineGate;
  /** The games since the last commit. */
  #pending: PendingGames;
  #rowMaker!: RowMaker;
  #barrenGames = 0;

  constructor(
    private readonly game: Game,
    private readonly options: WriteGamesOptions,
    private readonly run: Omit<Source, 'positions'>,
    private readonly data: ResumableDataSet<State, Layout>,
    private readonly state: State,
    private readonly seen?: RepeatTable,
  ) {
    this.#journal = new Journal(options.out, run, parseRecord, options.signing);
    this.#pending = new PendingGames(game.records, data.kind.columns, state.games);
    this.#savedRepeats = new SavedRepeats(options.out, run);
    this.#gate = engineGate(game, options.labeller.identity, { ...options, isInNetUnits: state.findings.isInNetUnits });
    this.#shares = new Shares(data.earlier?.artifact);
  }

  get positions(): number {
    return this.data.writer.positions + this.#pending.rows;
  }

  get isFull(): boolean {
    return this.positions === this.options.positions;
  }

  get facts(): Confirmed {
    return confirmedFacts(this.run, this.state.findings, this.state, this.data.kind.scoreUnit);
  }

  /** Brings the filters and the journal's games back to where an earlier run left them. */
  async takeUp(): Promise<void> {
    const { settings, signal } = this.options;
    this.#rowMaker = this.game.records.rowMaker(settings, this.state.skipped, this.seen);
    if (this.data.earlier && this.seen) {
      const dataSet = await this.game.records.open(this.options.out);
      const restored = await this.#savedRepeats.restore(this.seen, this.data.committed);
      for (let number = dataSet.blockOfRow(restored); number < dataSet.blockCount; number++) {
        signal?.throwIfAborted();
        this.#rowMaker.remember!(await dataSet.readBlock(number, signal));
      }
    }
    for (const played of await this.#journal.recover(this.state.games)) if (!this.isFull) await this.add(played, false);
  }

  async add({ record, by }: PlayedGame, isNew: boolean): Promise<void> {
    const { data, state } = this;
    if (record.game !== state.games) throw new IgnError('BAD_RECORD', `game ${record.game} came out of order`);
    const before = this.positions;
    const plies = this.#rowMaker.pliesOf(record, this.options.positions - before);
    const missing = plies.rows > 0 && Object.keys(data.kind.columns).find((name) => !(name in plies.columns));
    if (missing) throw new IgnError('BAD_RECORD', `game ${record.game} has no ${missing}`);
    this.#gate.add(plies);
    this.#pending.add(record, plies);
    this.#barrenGames = this.positions > before ? 0 : this.#barrenGames + 1;
    if (this.#barrenGames === MAX_BARREN_GAMES) throw barrenError(state.skipped);

    if (isNew) this.#journal.add(JSON.stringify(record), by);
    state.games++;
    state.lopsidedOpenings += record.attempt;
    state.failedGames += Number(record.end === 'failed');
    state.searches += record.scores.length;
    state.strayed += record.strayed ?? 0;
    this.#shares.count(by);

    const shardRows = Math.min(data.shardRows, this.game.records.maxShardRows ?? Infinity);
    if (this.isFull || this.#pending.rows >= shardRows || this.#pending.games === MAX_SHARD_GAMES) await this.commit();
  }

  async commit(): Promise<void> {
    const { data, run, state, options } = this;
    const { games, skipped, lopsidedOpenings, failedGames } = state;
    const { positions } = this;
    this.#gate.check();
    if (this.#pending.games > 0) await data.writer.appendShard(await this.#pending.finish());
    this.#pending = new PendingGames(this.game.records, data.kind.columns, games);
    const filters = { ...run.filters, skipped, lopsidedOpenings, failedGames };
    await data.commit(state, this.isFull, {
      game: this.game.name,
      positions,
      games,
      sources: [{ ...run, ...this.facts, solvedEmpties: this.options.settings.solve, filters, positions, games }],
      teachers: options.labeller.teachers,
      workers: this.#shares.list(),
    });
    await this.#journal.clear();
    if (this.isFull) await this.#savedRepeats.clear();
    else if (this.seen) await this.#savedRepeats.save(this.seen, positions);
  }
}

async function write(game: Game, options: WriteGamesOptions): Promise<WrittenGames> {
  const { out, positions: target, labeller, onProgress } = options;
  const run = describeRun(game, options);
  const earlier = await ResumableDataSet.earlierIn<Partial<State>>(out, run, options);
  const seen = earlier?.complete ? undefined : openRepeatTable(options.settings.repeatTable, target, options);
  const findings = earlier?.state.findings ?? (await labeller.trial());
  const kind = labelledKind(game.records.kind(run.evaluation), findings, options.scoreUnit);
  const data = new ResumableDataSet<State, Layout>(out, kind, run, options.signing, earlier as never);
  data.requireRoomFor(target);
  const fresh = { skipped: game.records.noSkips(), lopsidedOpenings: 0, failedGames: 0, searches: 0, strayed: 0 };
  const state: State = { games: earlier?.dataSet.index.games ?? 0, ...fresh, ...earlier?.state, findings };
  const writer = new GameWriter(game, options, run, data, state, seen);
  const resumedFrom = data.committed;

  if (!writer.isFull) await writer.takeUp();
  else if (!earlier!.complete || earlier!.needsSigning) await writer.commit();
  if (!writer.isFull) {
    const start = { time: performance.now(), kept: writer.positions, skipped: total(state.skipped) };
    const perSecond = (count: number): number => Math.round((1000 * count) / (performance.now() - start.time));
    onProgress?.({ task: 'generating', done: start.kept, total: target });
    for await (const played of options.games(state.games, findings)) {
      await writer.add(played, true);
      const done = writer.positions;
      const skipped = total(state.skipped) - start.skipped;
      const figures = { 'processed/s': perSecond(done - start.kept + skipped), 'skipped/s': perSecond(skipped) };
      onProgress?.({ task: 'generating', done, total: target, figures });
      if (writer.isFull) break;
    }
    warnOfStraying(findings, state, options);
  }

  const { games, skipped, lopsidedOpenings, failedGames } = state;
  const { scoreUnit, grades } = writer.facts;
  const counts = { positions: data.writer.positions, games, skipped, lopsidedOpenings, failedGames };
  return { ...counts, deterministic: findings.deterministic, scoreUnit, grades, resumedFrom };
}

/** Filters games in order into a signed data set of exactly `positions`. The same call resumes an unfinished one. */
export async function writeGames(game: Game, options: WriteGamesOptions): Promise<WrittenGames> {
  if (!(Number.isSafeInteger(options.positions) && options.positions > 0)) {
    throw new IgnError('BAD_SETTING', `positions must be a whole number from 1, not ${options.positions}`);
  }
  return withFolderLock(options.out, () => write(game, options));
}
