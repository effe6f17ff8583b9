// Reads what a folder of `run`, `train` or `match` holds, whether the work has ended or not.
import { existsSync, statSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import { IgnError } from '@ign-train/base';
import { toIgnError, readText, writeAtomic } from '@ign-train/base/internal';
import { readTrainingRecord, type TrainingRecord, parseRecord } from '@ign-train/core/internal';
import { type MatchSummary, MatchTally, type GamePoints, readMatchFolder } from '@ign-train/play/internal';
import { readManifest, type CheckReport, type Manifest } from '@ign-train/provenance';
import { manifestPath, trainingStatement } from '@ign-train/provenance/internal';

export interface Training extends TrainingRecord {
  folder: string;
  /** The net's name, once there is a net. */
  name: string;
  manifest?: Manifest;
}

export interface Match {
  /** The result is from this side's view. */
  first: string;
  second: string;
  result: MatchSummary;
  /** In the order of play, where the folder has them. */
  pairs?: [GamePoints, GamePoints][];
  /** Whether a generation's candidate was promoted. */
  passed?: boolean;
}

export interface Verdict {
  version: 1;
  /** The net's name. */
  net: string;
  policy: string;
  accepted: boolean;
  violations: { rule: number; message: string }[];
  notes: string[];
}

export interface Run {
  trainings: Training[];
  matches: Match[];
  /** The folders of the data sets. */
  data: string[];
  verdict?: Verdict;
}

const text = { type: 'string' };
const verdictSchema = {
  type: 'object',
  required: ['version', 'net', 'policy', 'accepted', 'violations', 'notes'],
  properties: {
    version: { const: 1 },
    net: text,
    policy: text,
    accepted: { type: 'boolean' },
    violations: { type: 'array', items: { type: 'object', required: ['rule', 'message'] } },
    notes: { type: 'array', items: text },
  },
};

export const verdictPath = (folder: string): string => join(folder, 'verdict.json');

export function writeVerdict(folder: string, { policy, nets: [net] }: CheckReport): Promise<void> {
  const { name, path, accepted, violations, notes } = net;
  const verdict: Verdict = { version: 1, net: name ?? basename(path), policy, accepted, violations, notes };
  return writeAtomic(verdictPath(folder), `${JSON.stringify(verdict, null, 1)}\n`);
}

async function readVerdict(folder: string): Promise<Verdict | undefined> {
  const path = verdictPath(folder);
  return existsSync(path) ? parseRecord(await readText(path, 64 << 20), verdictSchema, path) : undefined;
}

/** The oldest first. */
async function entries(folder: string, pattern: RegExp): Promise<string[]> {
  const names = await readdir(folder).catch((error) => Promise.reject(toIgnError(error, folder)));
  const born = (path: string): number => statSync(path).birthtimeMs;
  return names
    .filter((name) => pattern.test(name))
    .map((name) => join(folder, name))
    .sort((a, b) => born(a) - born(b));
}

async function readTraining(folder: string): Promise<Training[]> {
  const record = await readTrainingRecord(folder);
  if (!record) return [];
  if (record.net === undefined) return [{ ...record, folder, name: `${record.generation} in ${basename(folder)}` }];
  const net = join(folder, basename(record.net));
  const manifest = [net, manifestPath(net)].every(existsSync) ? await readManifest(net) : undefined;
  return [{ ...record, folder, name: manifest?.name ?? record.net, manifest }];
}

/** The `match` of a candidate's manifest. */
type Promotion = MatchSummary & { second: { name: string }; passed: boolean };

/** A match that has ended, or one under way once it has a pair. */
async function readMatch(folder: string): Promise<Match[]> {
  const played = await readMatchFolder(folder);
  const net = (await readdir(folder)).map((name) => join(folder, name)).find((path) => existsSync(manifestPath(path)));
  const manifest = net === undefined ? undefined : await readManifest(net);
  const result = manifest && (trainingStatement(manifest)?.predicate.match as Promotion | undefined);
  if (result)
    return [{ first: manifest.name, second: result.second.name, result, pairs: played?.pairs, passed: result.passed }];
  if (!played?.pairs.length) return [];
  const tally = new MatchTally(played.sprt);
  for (const pair of played.pairs) tally.addPair(...pair);
  return [{ first: played.first, second: played.second, result: tally.summary(), pairs: played.pairs }];
}

export async function readRun(folder: string): Promise<Run> {
  const trainingFolders = [folder, ...(await entries(folder, /^train-[\da-f]{8}$/))];
  const trainings = (await Promise.all(trainingFolders.map(readTraining))).flat();
  const hasData = existsSync(join(folder, 'data'));
  const own = (await readMatchFolder(folder)) ? [folder] : [];
  const matchFolders = [...own, ...(await entries(folder, /^match-[\da-f]{8}$/))];
  const matches = (await Promise.all(matchFolders.map(readMatch))).flat();
  if (trainings.length + matches.length === 0 && !hasData)
    throw new IgnError(
      'NOT_A_RUN',
      `${folder}: holds no results of "run", "train" or "match"; name their --out folder`,
    );
  const data = [
    ...(hasData ? await entries(join(folder, 'data'), /-[\da-f]{8}$/) : []).map((path) => resolve(path)),
    ...trainings.flatMap((training) => training.data.map((path) => resolve(training.folder, path))),
  ];
  return {
    trainings,
    matches,
    data: data.filter((path) => existsSync(manifestPath(path))),
    verdict: await readVerdict(folder),
  };
}
