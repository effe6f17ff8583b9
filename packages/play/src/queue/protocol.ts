// What a coordinator and its workers say to each other through Redis. Redis holds nothing that cannot be made again:
// the data set's folder is the only record of a run.
import { sha256 } from '@ign-train/base/internal';
import type { SigningKey, Source } from '@ign-train/provenance';
import { signGames, type WorkerManifest } from '@ign-train/provenance/internal';
import type { Identity } from '../engine.js';
import type { FixedLimit } from '../player.js';
import type { GameRecord } from '../record.js';
import type { SelfPlaySettings } from '../rules.js';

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

/** All that decides the games. */
export interface Run extends Pick<Source, 'book' | 'genfens'> {
  protocol: number;
  game: string;
  identity: Identity;
  settings: SelfPlaySettings;
}

export interface Announcement {
  run: Run;
  /** The ids of the keys whose games are accepted, so that other workers do not play in vain. */
  trusted: string[];
}

/** A job: the games from `first` on, `rangeSize` of them. */
export interface Range {
  run: string;
  first: number;
}

/** The first line of a delivery. The records of the games follow, as a data set stores them. */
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

export const runId = (run: Run): string => sha256(JSON.stringify(run));

/** Enough games to make a job's cost small, and few enough that little is lost with a worker. */
export function rangeSize({ depth = 0, nodes = 0, softNodes = nodes }: FixedLimit): number {
  return depth > 10 || softNodes > 30_000 ? 1 : 8;
}

export function makeDelivery({ key, statement, worker }: Sender, records: GameRecord[]): string {
  const lines = records.map((record) => `${JSON.stringify(record)}\n`).join('');
  const first = records[0].game;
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
