// Confirms an engine's net. Its `eval` shows which net it holds, and searches of depth 1 that it uses that net.
// A likeness is not enough, as a build that still has the net's parent is very like it.
import type { TaskOptions } from '@ign-train/base/internal';
import type { Identity, NetTrial } from '@ign-train/play/internal';
import { readEvaluation } from '../eval-lines.js';
import { columnsOf } from './columns.js';
import { compareEvals, type Comparison, type NetValues } from './compare.js';
import { areBeyond, areWithin, CLOSE, fitLine, LOOSE, MIN_SPREAD, spreadOf, type Line, type Sample } from './line.js';
import { quietPositions } from './positions.js';
import { repliesTo, searchShallowly, type Starter } from './questions.js';
import { foundUnit, unitsByPhase } from './units.js';

export interface NetUser {
  identity: Identity;
  start: Starter;
  /** Set where the engine could ignore its net in silence: the same engine, not given the net. */
  startWithoutNet?: Starter;
}

/** Level material, at which engines that have a shortcut for lopsided positions still use their net. */
const LEVEL_STARTS = [
  'rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR',
  'r1bq1rk1/pp1p1ppp/2n5/8/8/2N5/PP1P1PPP/R1BQ1RK1',
  'r5k1/pp3pp1/2n5/8/8/2N5/PP3PP1/R5K1',
];
const POSITIONS_EACH = 28;
/** An engine may evaluate some endings without its net, or saturate on a few contrived positions. */
const HELD_SHARE = 0.8;

const isTight = (lines: Line[]): boolean => lines.filter((line) => line.isTight).length > lines.length / 2;

/** Where an engine scales its `eval` by a formula that we lack: the lines of the number that follows the net best. */
async function evalLines({ start }: NetUser, groups: string[][], net: NetValues, task: TaskOptions): Promise<Line[]> {
  const fens = groups.flat();
  const values = fens.map((fen) => net.readingsOf(fen).value);
  const candidates = columnsOf(await repliesTo(start, 'eval', fens, task), fens).map(({ numbers }) =>
    groups.map((_, group) => {
      const samples = values.map((value, at) => [value, numbers[at]]).splice(group * POSITIONS_EACH, POSITIONS_EACH);
      return fitLine(samples.filter((sample): sample is Sample => sample[1] !== undefined));
    }),
  );
  const misfit = (lines: Line[]): number => lines.reduce((sum, { error = 1, isFlat }) => sum + (isFlat ? 1 : error), 0);
  return candidates.find(isTight) ?? candidates.sort((a, b) => misfit(a) - misfit(b))[0] ?? [{ slope: 0 }];
}

/** Of an untrained net, all that a search shows is whether it cares who has a pawn more. */
async function agreesOnPawns({ start }: NetUser, net: NetValues, task: TaskOptions): Promise<boolean> {
  const fens = ['w', 'b'].map((side) => `rnbqkbnr/1ppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR ${side} - - 0 20`);
  const [[ahead, behind]] = await searchShallowly(start, [fens], task);
  const gaps = [ahead.score! - behind.score!, net.readingsOf(fens[0]).value - net.readingsOf(fens[1]).value];
  const [engineCares, netCares] = gaps.map((gap) => Math.abs(gap) > 10 * MIN_SPREAD);
  return engineCares === netCares;
}

/** Whether the scores are others without the net. An engine that cannot play without one is plainly using this. */
async function hasEffect({ start, startWithoutNet }: NetUser, task: TaskOptions): Promise<boolean> {
  if (!startWithoutNet) return true;
  const groups = [quietPositions(LEVEL_STARTS[1], 8)];
  const scoresOf = async (starter: Starter): Promise<string> =>
    JSON.stringify(await searchShallowly(starter, groups, task));
  const scores = await scoresOf(start);
  const others = await scoresOf(startWithoutNet).catch(() => undefined);
  task.signal?.throwIfAborted();
  return scores !== others;
}

/** Whether the engine has a line that is known to be its net's own value. */
const namesItsValue = (tried: Comparison[]): boolean =>
  tried.some(({ replies }) => replies.some((reply) => readEvaluation(reply, false, true)?.isOfNet));

async function compareValues(engine: NetUser, net: NetValues, task: TaskOptions): Promise<NetTrial> {
  const { engine: program, teacher } = engine.identity;
  const scoresOf = `the scores of ${program.name}`;
  const groups = LEVEL_STARTS.map((start) => quietPositions(start, POSITIONS_EACH));
  const searches = (await searchShallowly(engine.start, groups, task)).map((answers) =>
    fitLine(answers.flatMap(({ leaf, score }): Sample[] => (leaf ? [[-net.readingsOf(leaf).value, score!]] : []))),
  );
  const unused: NetTrial = {
    verdict: 'refuted',
    doubt: `${scoresOf} are not those of ${teacher!.name}, so it is not using that net`,
  };
  async function confirmed(): Promise<NetTrial> {
    const valuesOf = async (fens: string[]): Promise<number[]> => fens.map((fen) => net.readingsOf(fen).value);
    return { verdict: 'confirmed', ...foundUnit(await unitsByPhase(engine.start, valuesOf, task)) };
  }

  const tried = await compareEvals(engine.start, net, task);
  const [{ best, fens }] = tried;
  const isEqual = best !== undefined && best.equal >= HELD_SHARE * fens.length;
  const isUntrained = spreadOf(fens.map((fen) => net.readingsOf(fen).value)) < MIN_SPREAD;
  const evals = isEqual || !best ? searches : await evalLines(engine, groups, net, task);
  const isHeld = isEqual || isTight(evals);
  if (isHeld && !isUntrained) return areBeyond(searches, LOOSE) ? unused : confirmed();
  if (!isHeld && !isUntrained && teacher!.evidence !== 'binary' && namesItsValue(tried)) {
    const differing = `${fens.length - best!.equal} of ${fens.length} positions`;
    const doubt = `the values of ${program.name} are not those of ${teacher!.name} on ${differing}, so it holds another net`;
    return { verdict: 'refuted', doubt, holdsAnother: true };
  }

  if (areWithin(searches, LOOSE) && (areWithin(searches, CLOSE) || areWithin(evals, CLOSE))) {
    const isVouchedFor = teacher!.evidence !== 'declared' && (await hasEffect(engine, task));
    const isShown = searches.some(({ isFlat }) => isFlat)
      ? (isUntrained || isVouchedFor) && (await agreesOnPawns(engine, net, task))
      : isVouchedFor || (isTight(searches) && !areWithin(evals === searches ? [{ slope: 0 }] : evals, LOOSE));
    if (isShown) return confirmed();
    return {
      verdict: 'open',
      doubt: `${scoresOf} are near those of ${teacher!.name}, but so would be those of a net that it came from`,
    };
  }
  if (areBeyond(searches, LOOSE) || areBeyond([...searches, ...evals], 2 * CLOSE)) return unused;
  return { verdict: 'open', doubt: `${scoresOf} do not show whether it uses ${teacher!.name}` };
}

/** `net` is absent where we cannot evaluate it. All that can be seen then is whether it makes a difference. */
export async function tryNet(engine: NetUser, net: NetValues | undefined, task: TaskOptions): Promise<NetTrial> {
  const compared = net && (await compareValues(engine, net, task));
  if (compared && compared.verdict !== 'open') return compared;
  const { engine: program, teacher } = engine.identity;
  if (teacher!.evidence === 'declared') {
    const absence = `${program.name} does not load ${teacher!.name} by an option, and the bytes of that net are not in its binary`;
    const why = compared?.doubt ?? 'its format is not known, so its values cannot be compared (see --arch)';
    return { verdict: 'refuted', doubt: `${absence}; ${why}` };
  }
  if (await hasEffect(engine, task)) return compared ?? { verdict: 'open' };
  const same = `${program.name} gives the same scores with ${teacher!.name} as without it`;
  return { verdict: 'refuted', doubt: `${same}, so it seems not to have loaded it` };
}
