// A net follows from its data and its parameters, so it is trained again. So is every net that stands behind it.
import { Random, type ReplayResult } from '@ign-train/core';
import type { NetPredicate, Statement } from '@ign-train/provenance';
import { isRandomNet, netsOf, statementLabel, trainingStatement } from '@ign-train/provenance/internal';
import { NOT_AT_HAND, type Case } from './case.js';
import { cannotTest, differs, passed, type Allowance, type Outcome, type Task } from './findings.js';

type Replay = (options?: { checkpoint?: string; stretches?: number }) => Promise<ReplayResult>;

function difference({ compared, toPositions, expected, actual }: ReplayResult, { toolkit }: NetPredicate): Outcome {
  const digests = `${actual.slice(0, 16)}, not ${expected.slice(0, 16)}`;
  const caveat =
    toolkit?.numerics === null ? '; this kind of net may differ on another machine even when it is honest' : '';
  return differs(`done again, the ${compared} after ${toPositions} positions is ${digests}${caveat}`);
}

/** From the start, for as long as the time lasts. A replay stops at the first checkpoint that differs. */
async function fromTheStart(
  run: NetPredicate,
  replay: Replay,
  reached: () => number,
  allowance: Allowance,
): Promise<Outcome> {
  const { positionsSeen = 0, checkpoints = [] } = run;
  try {
    const result = await replay();
    if (!result.reproduced) return difference(result, run);
    return passed(
      isRandomNet(run)
        ? 'its seed gives these random weights'
        : `trained again on all ${positionsSeen} positions, to the same bytes`,
    );
  } catch (error) {
    if (!allowance.isTimeUp()) throw error;
  }
  const matched = checkpoints.findLast(({ positions }) => positions < reached())?.positions ?? 0;
  const reason = `the time ran out before the training from position ${matched} to ${positionsSeen} was compared`;
  return {
    ...(matched > 0 && passed(`the checkpoints match up to position ${matched}`)),
    untested: [{ reason, seconds: allowance.secondsFor(reached(), positionsSeen) }],
    isCut: true,
  };
}

/** The stretch that ends in the net, and then the others in the seed's order. Foreign weights enter in one of them. */
async function byStretches(
  run: NetPredicate,
  replay: Replay,
  starts: (string | undefined)[],
  seed: number,
  allowance: Allowance,
): Promise<Outcome> {
  const order = [starts.at(-1), ...new Random(seed).shuffle(starts.slice(0, -1))];
  let done = 0;
  try {
    for (const checkpoint of order) {
      const result = await replay({ checkpoint, stretches: 1 });
      if (!result.reproduced) return difference(result, run);
      done++;
    }
    return passed(`each of its ${done} stretches between checkpoints was trained again, to the same bytes`);
  } catch (error) {
    if (!allowance.isTimeUp()) throw error;
  }
  const left = order.length - done;
  const chance = Math.floor((100 * (done - 1)) / (order.length - 1));
  const detail = `${done} of ${order.length} stretches between checkpoints match; one false stretch had a chance of ${chance}% to be caught`;
  return {
    ...(done > 0 && passed(detail)),
    untested: [
      { reason: `the time ran out with ${left} stretches to train`, seconds: allowance.secondsFor(done, left) },
    ],
    isCut: true,
  };
}

async function trainAgain(head: Statement, run: NetPredicate, found: Case, allowance: Allowance): Promise<Outcome> {
  const { manifest, options, tools } = found;
  const { startingWeights, training, validation, checkpoints = [] } = run;
  const start = startingWeights && (await found.file(startingWeights));
  if (startingWeights && !start)
    return cannotTest(`its starting net ${startingWeights.name} is not among the data given`);
  const data = [...[...training, ...validation].map((link) => found.dataSet(link)!.folder), ...(start ? [start] : [])];
  let reached = 0;
  const replay: Replay = (more) =>
    tools.reproduce(
      { ...manifest, head, name: head.name, sha256: head.sha256 },
      {
        ...{ ...more, data, threads: options.threads, signal: allowance.signal },
        onProgress(progress) {
          if (progress.task === 'training') reached = progress.done;
          allowance.onProgress?.(progress);
        },
      },
    );

  const within = checkpoints.filter(({ positions }) => positions < (run.positionsSeen ?? 0));
  const kept = options.timeLimit === undefined ? [] : await Promise.all(within.map(found.file));
  const hasAll = kept.length > 0 && kept.every(Boolean);
  return hasAll
    ? byStretches(run, replay, [undefined, ...kept], options.seed, allowance)
    : fromTheStart(run, replay, () => reached, allowance);
}

function plan(head: Statement, found: Case): Task['run'] {
  const run = trainingStatement(found.manifest, head)?.predicate;
  if (!run) return cannotTest('it was converted from a file that has no manifest');
  if (run.evidence === 'declared') return cannotTest("its training is declared, so it rests on its signer's word");
  if (!isRandomNet(run) && !(run.architecture && Array.isArray(run.parameters.stages)))
    return differs('it is said to be measured, but its statement is not that of a training run of ign-train');
  const missing = [...run.training, ...run.validation].find((link) => !found.dataSet(link));
  if (missing) return cannotTest(`its data set ${missing.name ?? missing.sha256} ${NOT_AT_HAND}`);
  return (allowance) => trainAgain(head, run, found, allowance);
}

export function trainingsAreRepeated(found: Case): Task[] {
  return netsOf(found.manifest).map((net) => ({
    check: 'training',
    subject: statementLabel(net),
    run: plan(net, found),
  }));
}
