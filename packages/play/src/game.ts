// What a game gives to the code that plays it. Generating, rescoring, audits, matches and the queue know only this.
import type { TaskOptions, Options } from '@ign-train/base/internal';
import type { DataSet } from '@ign-train/core';
import type { Block, DataSetKind, Random, GameData, GameCodec, Plies, Witness } from '@ign-train/core/internal';
import type { Source } from '@ign-train/provenance';
import type { EngineChoice, OpenedEngine } from './engine.js';
import type { Turns } from './generate/game-notes.js';
import type { RepeatTable } from './generate/repeat-table.js';
import type { Contestant } from './match/contestant.js';
import type { FixedLimit, SearchResult, Variant } from './player.js';
import type { Playout } from './playout.js';
import type { GameRecord, ScoreFault, StoredScore } from './record.js';
import type { Neighbourhood, NeighbourSettings } from './neighbours.js';
import type { GameSettings, Opening, Openings, Rules, SelfPlaySettings } from './rules.js';
import type { Table, TableOptions } from './terminal.js';

/** Positions that were left out, by reason. */
export type SkipCounts = Record<string, number>;

/** Turns games into rows. What it keeps may depend on the games before, so it sees them in order. */
export interface RowMaker {
  /** A game's first `maxRows` positions that pass the filters. Throws `BAD_RECORD` for an impossible game. */
  rowsOf(record: GameRecord, maxRows?: number): Block;
  /** All of a game's positions after its opening, with those rows marked as kept. Call this or `rowsOf`, not both. */
  pliesOf(record: GameRecord, maxRows?: number): Plies;
  /** Takes note of rows that were kept before a resume. */
  remember?(block: Block): void;
}

/** How games and positions are stored. Every game's rows have the columns `game` and `ply`. */
export interface Records<Settings> {
  /** The columns for labels from this kind of evaluation, and the usual score unit. */
  kind(evaluation?: Source['evaluation']): DataSetKind;
  /** A shard of generated data ends with the game that reaches this many rows, if not sooner. */
  maxShardRows?: number;
  /** Refuses a data set of another game. */
  open(folder: string): Promise<DataSet>;
  /** The settings that choose among a game's positions, and do not change the game. */
  filterNames: readonly string[];
  /** Filters that a new run gets. A run that was recorded without one goes on, and is audited, without it. */
  laterFilters?: Readonly<Record<string, unknown>>;
  noSkips(): SkipCounts;
  rowMaker(settings: Settings, skipped: SkipCounts, seen?: RepeatTable): RowMaker;
  codec: GameCodec;
  /** What plies say of their record. Where they are wrong, the shard's notes say so. */
  turnsOf(plies: Plies): Turns;
  isScore(score: StoredScore): boolean;
  /** How the gate for labels questions rows. */
  witness(): Witness;
  /** A position as a row, in a game whose trial has lopsided positions. */
  scoredRow?(position: string, score: number): Block;
  /** Whether these rows need a player that knows Chess960. */
  needsChess960?(block: Block): boolean;
  /** What a player is asked about a row. Nothing where there is no move to search for. */
  questionAt(block: Block, row: number, variant: Variant): string | undefined;
  /** Whether the limit's `solve` reaches this row, in a game that has that limit. */
  isSolvable?(block: Block, row: number, limit: FixedLimit): boolean;
  /** Whether a row's score is its value with perfect play, in a game that marks those. */
  isExact?(block: Block, row: number): boolean;
  /** As `questionAt`, for a static evaluation, in a game whose engines give such. Nothing where one means nothing. */
  staticQuestionAt?(block: Block, row: number, variant: Variant): string | undefined;
  /** Exactly `count` unlabelled rows for each of the parents, so that a row's number tells its batch. */
  neighboursOf?(parents: Block, settings: NeighbourSettings, random: Random): Neighbourhood;
  /** Puts a player's legal move and its score in a row, and says so if the score is no evaluation. */
  relabel(block: Block, row: number, answer: SearchResult, limit: FixedLimit): ScoreFault | undefined;
}

/** What the defaults of self-play depend on. */
export interface RunFacts extends Pick<Source, 'evaluation'> {
  hasBook: boolean;
  hasGenfens?: boolean;
}

export interface GameTags {
  round: string;
  /** The players' names, by side. */
  names: string[];
  limits: Contestant['limit'][];
  variant: Variant;
}

/** The schemas of a game's own options, for each kind of work. */
export type GameOptions = Readonly<Record<'generate' | 'match', Options>>;

export interface ServeOptions extends Pick<FixedLimit, 'depth' | 'solve'> {
  net?: string;
  moveTime?: number;
  input: AsyncIterable<string>;
  write(line: string): void;
}

export interface Game<
  Settings extends SelfPlaySettings = SelfPlaySettings,
  MatchSettings extends GameSettings = GameSettings,
  Own extends GameOptions = GameOptions,
> extends Rules {
  /** As in a data set's index. */
  readonly name: string;
  /** Its data formats and its table for SQL. */
  readonly data: GameData;
  readonly options: Own;
  /** Those of the options that all games share which mean nothing in this one. */
  readonly lacks: readonly string[];

  /** Each of these picks its settings from `given`, checks them, and fills in the defaults. */
  fixedLimit(given: FixedLimit): FixedLimit;
  generateSettings(given: object, facts: RunFacts): Settings;
  matchSettings(given: object, hasBook: boolean): MatchSettings;

  readBook?(path: string, task?: TaskOptions): Promise<Openings>;
  /** It depends on nothing but these. `attempt` counts the openings that this game has dropped. */
  selfPlayOpening(settings: Settings, game: number, attempt: number, book?: Openings): Opening;
  /** For each pair of games, a function that draws its openings. The attempts come in order. */
  matchOpenings(settings: MatchSettings, book?: Openings): (pair: number) => (attempt: number) => Opening;
  /** The opponent judges a match's openings to this limit. Without it the sides take turns, at their own limits. */
  readonly judgingLimit?: FixedLimit;
  /** A match's limit where none is given. Without this, one must be. */
  readonly usualMatchLimit?: FixedLimit;
  /** The option and the file ending of `formatGame`. */
  readonly gameFormat?: string;
  /** A match's game as text, where the game has a format for that. */
  formatGame?(playout: Playout, tags: GameTags): string;

  readonly records: Records<Settings>;

  /** The one place where `--engine` becomes players. */
  openEngine(choice: EngineChoice, task?: TaskOptions): Promise<OpenedEngine>;
  /** Takes its place in a match, where the game has programs that can only play. */
  openContestant?(choice: EngineChoice, task?: TaskOptions): Promise<OpenedEngine>;
  readonly trialPositions: {
    /** A middle game, to play a few moves from. */
    level: string;
    /** The side to move leads in the first half, by more each time, and trails in the second. May be empty. */
    lopsided: readonly string[];
  };
  /** A game between a person and the built-in engine. */
  openTable(options: TableOptions): Promise<Table>;
  /** The built-in engine, speaking the game's protocol. */
  serve?(options: ServeOptions): Promise<void>;
  /** Whether the file is a net that only this game's engines load. */
  ownsNet?(path: string): Promise<boolean>;
}
