// What a coordinator and its workers say to each other through Redis. Redis holds nothing that cannot be made again:
// the data set's folder is the only record of a run.
import { type TaskOptions, sha256 } from '@ign-train/base/internal';
import type { SigningKey, Source } from '@ign-train/provenance';
import { signGames, type WorkerManifest } from '@ign-train/provenance/internal';
import type { FoundUnit, Identity, OpenedEngine } from '../engine.js';
import type { Game } from '../game.js';
import type { FixedLimit } from '../player.js';
import type { Labelling } from '../relabel.js';
import type { Openings, SelfPlaySettings } from '../rules.js';

export const PREFIX = 'ign-train';
/** The BullMQ queue of `Range`s. */
export const QUEUE = 'games';

export const KEYS = {
  /** Names the coordinator whose turn it is. It and the announcement lapse unless they are renewed. */
  owner: `${PREFIX}:owner`,
  announcement: `${PREFIX}:announcement`,
  /** Exists while some worker is playing the run. */
  playing: `${PREFIX}:playing`,
  /** A list of deliveries. */
  deliveries: `${PREFIX}:deliveries`,
  /** The id of the last run that wants no more games. */
  finished: `${PREFIX}:finished`,
};

/** How long what is left in Redis outlives a run. */
export const LEFTOVER_SECONDS = 3600;

/** Rises when a worker and a coordinator on either side of a change would not agree. */
export const PROTOCOL_VERSION = 2;

interface AnyRun {
  game: string;
  identity: Identity;
  /** Set where the scores are evened out by phase. */
  unit?: FoundUnit;
}

/** All that decides the games. */
export interface SelfPlayRun extends AnyRun, Pick<Source, 'book' | 'genfens'> {
  settings: SelfPlaySettings;
}

/** All that decides the labels. */
export interface RescoringRun extends AnyRun {
  /** The digest of the data set that is rescored. */
  parent: string;
  labelling: Labelling;
}

export type Run = (SelfPlayRun | RescoringRun) & { protocol?: number };

/** The coordinator's side of one kind of work, which comes in numbered units: games, or batches of rows. */
export interface Order<Unit> {
  run: SelfPlayRun | RescoringRun;
  /** Units in a range. */
  size: number;
  /** The number after the last. */
  end: number;
  /** What a worker needs for a range, besides the run. */
  inputOf?(first: number): Promise<string>;
  /** Reads a unit from a line of a delivery. Throws `BAD_RECORD` unless an honest worker could have sent it. */
  receive(line: string, number: number): Unit | Promise<Unit>;
}

/** What a worker's operator gave it. */
export interface Workshop extends TaskOptions {
  plays: Game;
  opened: OpenedEngine;
  openings?: Openings;
  genfensArgs?: string;
  threads: number;
}

/** A worker's side of one kind of work. */
export interface Workbench extends Pick<Order<unknown>, 'size'> {
  /** The record of each unit of a range. */
  work(range: Range): Promise<object[]>;
  close(): Promise<void>;
}

export interface Announcement {
  run: Run;
  /** The ids of the keys whose games are accepted, so that other workers do not play in vain. */
  trusted: string[];
}

/** A job: the units from `first` on. */
export interface Range {
  run: string;
  first: number;
  input?: string;
}

/** The first line of a delivery. The record of each unit follows, as a line of JSON. */
export interface DeliveryHead extends Range {
  /** The worker's signed statement. */
  statement: string;
  signature: string;
}

export interface Sender {
  key: SigningKey;
  statement: string;
  worker: WorkerManifest;
}

export const runOf = ({ run }: Order<unknown>): Run => ({ protocol: PROTOCOL_VERSION, ...run });

export const runId = (run: Run): string => sha256(JSON.stringify(run));

/** Enough games to make a job's cost small, and few enough that little is lost with a worker. */
export function rangeSize({ depth = 0, nodes = 0, softNodes = nodes }: FixedLimit): number {
  return depth > 10 || softNodes > 30_000 ? 1 : 8;
}

export function makeDelivery({ key, statement, worker }: Sender, first: number, records: object[]): string {
  const lines = records.map((record) => `${JSON.stringify(record)}\n`).join('');
  const signature = signGames(worker, { first, end: first + records.length, sha256: sha256(lines) }, key);
  const head: DeliveryHead = { run: worker.sha256, first, statement, signature };
  return `${JSON.stringify(head)}\n${lines}`;
}

/** An object from text that anyone could have written. It is empty unless the text is JSON. */
export function parseLoosely<T>(text: string): Partial<T> {
  try {
    return Object(JSON.parse(text));
  } catch {
    return {};
  }
}
