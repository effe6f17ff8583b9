// A net follows from its data and its parameters, so it is trained again. So is every net that stands behind it.
import type { Progress } from '@ign-train/base/internal';
import { Random, type ReplayResult, loadNet } from '@ign-train/core/internal';
import {
  type Link,
  type NetPredicate,
  type Statement,
  FalseClaim,
  fileLabel,
  isRandomNet,
  netsOf,
  statementLabel,
  Unproved,
} from '@ign-train/provenance/internal';
import { families, familyOf } from '../train/families.js';
import type { Case } from './case.js';
import type { Check } from './findings.js';
import { gapsOfNet } from './known-nets.js';
import { replayableRun, trainAgain, type Inputs } from './reproduce.js';

/** A part of a run, from its start or from a checkpoint. */
interface Stretch {
  checkpoint?: string;
  from: number;
  /** The checkpoint that it must end in, unless it ends in the net. */
  to?: { positions: number; sha256: string };
}

/**
 * The whole run. Where time is short and the author kept every checkpoint: the stretch that ends in the net, and then
 * the others in the seed's order, since foreign weights could enter in any.
 */
function stretchesOf({ checkpoints = [], positionsSeen = 0 }: NetPredicate, { known, brief }: Case): Stretch[] {
  const within = checkpoints.filter(({ positions }) => positions < positionsSeen);
  if (!brief.isTimed || !within.every(({ sha256 }) => known.files.has(sha256))) return [{ from: 0 }];
  const starts = within.map(({ positions, sha256 }) => ({ checkpoint: known.files.get(sha256), from: positions }));
  const stretches = [{ from: 0 }, ...starts].map((start, number): Stretch => ({ ...start, to: within[number] }));
  return [stretches.pop()!, ...new Random(brief.seed).shuffle(stretches)];
}

function requireMatch(result: ReplayResult, { from, to }: Stretch, net: Statement, run: NetPredicate): void {
  const { reproduced, compared, fromPositions, toPositions, actual } = result;
  const expected = reproduced ? (to ?? net).sha256 : result.expected;
  const isWhole = fromPositions === from && toPositions === (to?.positions ?? run.positionsSeen);
  if (reproduced && actual === expected && isWhole) return;
  const caveat =
    run.toolkit?.numerics === null ? '; this kind of net may differ on another machine even when it is honest' : '';
  const digests = `${actual.slice(0, 16)}, not ${expected.slice(0, 16)}`;
  throw new FalseClaim(`done again, the ${compared} after ${toPositions} positions is ${digests}${caveat}`);
}

async function inputsOf(run: NetPredicate, found: Case): Promise<Inputs> {
  async function open(links: Link[]): Promise<Inputs['training']> {
    const sets = [];
    for (const link of links) sets.push(await found.dataSet(found.statementOf(link)));
    return sets;
  }
  const start = run.startingWeights;
  const from = start && (await found.file(start));
  if (start && !from) throw new Unproved('input', `its starting net ${fileLabel(start)} is not among the data given`);
  return { training: await open(run.training), validation: await open(run.validation), from };
}

export const trainingsAreRepeated: Check = {
  name: 'training',
  subjects: netsOf,
  screen: (net, manifest) => void replayableRun(statementLabel(net), manifest, net),
  async test(net, found) {
    const { manifest, brief, task } = found;
    const trained = replayableRun(statementLabel(net), manifest, net);
    const run = trained.predicate;
    const total = run.positionsSeen ?? 0;
    // A few words can claim a huge net. The file shows at once that it is none.
    const file = isRandomNet(run) && (await found.file({ sha256: trained.sha256, statement: trained.id }));
    if (file) await loadNet(families, file);

    const inputs = await inputsOf(run, found);
    const stretches = stretchesOf(run, found);
    const { threads } = brief;
    const device = familyOf(run.architecture!).runsOnDevices ? brief.device : undefined;
    let before = 0;
    for (const stretch of stretches) {
      const { checkpoint, from, to } = stretch;
      const onProgress = (progress: Progress): void =>
        task.onProgress?.(
          progress.task === 'training' ? { ...progress, done: before + progress.done - from, total } : progress,
        );
      const replay = { checkpoint, stretches: to ? 1 : Infinity, threads, device, onProgress };
      requireMatch(await trainAgain({ ...manifest, head: net }, trained, inputs, replay), stretch, net, run);
      before += (to?.positions ?? total) - from;
    }
    const what =
      stretches.length > 1
        ? `in each of its ${stretches.length} stretches between checkpoints`
        : `on all ${total} positions`;
    return {
      detail: isRandomNet(run) ? 'its seed gives these random weights' : `trained again ${what}, to the same bytes`,
      gaps: gapsOfNet(run.startingWeights, brief.policy),
    };
  },
};
