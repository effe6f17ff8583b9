// Confirms an engine's net by its values. In a quiet position a search of depth 1 gives the static score after its
// move, which at a fixed material is a straight line in the net's value. The line's slope is the engine's score unit.
import type { TaskOptions } from '@ign-train/base';
import { Random } from '@ign-train/core';
import type { Identity, NetTrial, Player, PlayerFactory } from '@ign-train/play';
import { playChosen, STANDARD, withPlayers } from '@ign-train/play/internal';
import type { Board } from '../board/board.js';
import { makeFen, parseFen } from '../board/fen.js';
import { listMoves } from '../board/generate.js';
import { isTactical } from '../board/rules.js';
import { chessRules } from '../play/rules.js';

/** The net's value of a FEN, in the engine's unit. */
export type NetValues = (fen: string) => number;

/** Gives nothing for a file that is no net of a known format. */
export type NetReader = (path: string, arch?: string) => Promise<NetValues | undefined>;

/** Level material, at which engines that have a shortcut for lopsided positions still use their net. */
const STARTS = [
  'rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w - - 0 1',
  'r1bq1rk1/pp1p1ppp/2n5/8/8/2N5/PP1P1PPP/R1BQ1RK1 w - - 0 1',
  'r5k1/pp3pp1/2n5/8/8/2N5/PP3PP1/R5K1 w - - 0 1',
];
const POSITIONS_EACH = 28;
const MIN_SAMPLES = 10;
/** The typical distance from the line, as a share of the scores' own spread, for the same net and for a related one. */
const [CLOSE, LOOSE] = [0.04, 0.35];
/** Scores are whole centipawns, so they cannot be nearer than this, and must spread wider than the other to tell. */
const [ROUNDING, MIN_SPREAD] = [0.6, 5];

type Sample = [value: number, score: number];

interface Fit {
  slope: number;
  /** As a share of the spread, beyond what rounding explains. Undefined where the samples tell nothing. */
  error?: number;
  /** Neither the net's values nor the scores vary much, as with an untrained net. */
  isFlat?: boolean;
}

const isQuiet = (board: Board): boolean =>
  !board.inCheck() && !listMoves(board).some((move) => isTactical(board, move));

const turned = (board: Board): string => makeFen(board).replace(/ [wb] .*/, ` ${'bw'[board.side]} - - 0 1`);

/** The ends of random walks through quiet positions, with equal clocks. */
function quietPositions(start: string): string[] {
  const random = new Random(1);
  return Array.from({ length: POSITIONS_EACH }, () => {
    const board = parseFen(start);
    for (let steps = 4 + random.below(40); steps > 0; steps--) {
      const moves = listMoves(board).sort((a, b) => a - b);
      board.make(moves[random.below(moves.length)]);
      if (!isQuiet(board) || !isQuiet(parseFen(turned(board)))) board.unmake();
    }
    return makeFen(board).replace(/ \S+ \d+ \d+$/, ' - 0 20');
  });
}

const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1];

function spreadOf(values: number[]): number {
  const middle = median(values);
  return median(values.map((value) => Math.abs(value - middle)));
}

/** The Theil-Sen line, which an extension or a draw score in a few of the searches does not move. */
function fit(samples: Sample[]): Fit {
  if (samples.length < MIN_SAMPLES) return { slope: 0 };
  const [valueSpread, spread] = [0, 1].map((column) => spreadOf(samples.map((sample) => sample[column])));
  if (spread < MIN_SPREAD)
    return valueSpread > 10 * MIN_SPREAD ? { slope: 0, error: 1 } : { slope: 0, error: 0, isFlat: true };
  const slopes = samples.flatMap(([x, y]) => samples.filter(([u]) => u > x).map(([u, v]) => (v - y) / (u - x)));
  const slope = median(slopes) ?? 0;
  const distance = spreadOf(samples.map(([value, score]) => score - slope * value));
  return { slope, error: slope > 0 ? Math.max(0, distance - ROUNDING) / spread : 1 };
}

const isWithin = (fits: Fit[], share: number): boolean => fits.every(({ error = Infinity }) => error <= share);

/** Runs `work` on one player of its own. */
async function alone<Result>(
  factory: PlayerFactory,
  task: TaskOptions,
  work: (player: Player) => Promise<Result>,
): Promise<Result> {
  const pool = { factories: [factory], variant: STANDARD, threads: 1, restarts: 0, signal: task.signal };
  const results = [];
  for await (const result of withPlayers([0], (_, player) => work(player), pool)) results.push(result);
  return results[0];
}

/** The scores of searches of depth 1, each with the position that it is the score of, if that is quiet. */
async function searchShallowly(player: Player, fens: string[]): Promise<{ leaf?: string; score?: number }[]> {
  const answers = [];
  for (const fen of fens) {
    await player.newGame();
    const { move, score } = await player.search({ fen, moves: [], limit: { depth: 1 } });
    const position = chessRules.position(fen, STANDARD);
    if (move !== undefined) playChosen(position, move, player);
    const isUsable = move !== undefined && score?.unit === 'cp' && !score.bound && isQuiet(parseFen(`${position}`));
    answers.push({ leaf: isUsable ? `${position}` : undefined, score: score?.value });
  }
  return answers;
}

export interface NetUser {
  identity: Identity;
  player: PlayerFactory;
  /** Set where the engine could ignore its net in silence: the same engine, not given the net. */
  withoutNet?: PlayerFactory;
}

/** How its `eval` command fits the net. Many engines have none, and some exit on it. */
async function fitEvals(
  { player }: NetUser,
  groups: string[][],
  valueOf: NetValues,
  task: TaskOptions,
): Promise<Fit[]> {
  const values = await alone(player, task, (engine) => engine.evaluate!(groups.flat(), true)).catch(() => []);
  task.signal?.throwIfAborted();
  return groups.map((fens, group) => {
    const samples = fens.map((fen, at) => [valueOf(fen), values[group * POSITIONS_EACH + at]]);
    return fit(samples.filter((sample): sample is Sample => sample[1] !== undefined));
  });
}

/** Of an untrained net, all that shows is whether it cares who has a pawn more. */
async function agreesOnPawns({ player }: NetUser, valueOf: NetValues, task: TaskOptions): Promise<boolean> {
  const fens = ['w', 'b'].map((side) => `rnbqkbnr/1ppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR ${side} - - 0 20`);
  const [ahead, behind] = await alone(player, task, (engine) => searchShallowly(engine, fens));
  const gaps = [ahead.score! - behind.score!, valueOf(fens[0]) - valueOf(fens[1])];
  const [engineCares, netCares] = gaps.map((gap) => Math.abs(gap) > 10 * MIN_SPREAD);
  return engineCares === netCares;
}

async function compareValues(engine: NetUser, valueOf: NetValues, task: TaskOptions): Promise<NetTrial> {
  const groups = STARTS.map(quietPositions);
  const fits = await alone(engine.player, task, async (player) => {
    const found = [];
    for (const fens of groups) {
      const answers = await searchShallowly(player, fens);
      found.push(fit(answers.flatMap(({ leaf, score }): Sample[] => (leaf ? [[-valueOf(leaf), score!]] : []))));
    }
    return found;
  });
  // Some searches add terms of their own. Their `eval` then shows which net it is, and the search that it is in use.
  const evals = isWithin(fits, CLOSE) ? fits : await fitEvals(engine, groups, valueOf, task);
  if (isWithin(fits, LOOSE) && isWithin(evals, CLOSE)) {
    if (!fits.some(({ isFlat }) => isFlat)) {
      const unit = (100 * fits.reduce((sum, { slope }) => sum + slope, 0)) / fits.length;
      return { verdict: 'confirmed', scoreUnit: Math.abs(unit - 100) < 2 ? 100 : Number(unit.toPrecision(3)) };
    }
    if (await agreesOnPawns(engine, valueOf, task)) return { verdict: 'confirmed' };
  }
  const [name, net] = [engine.identity.engine.name, engine.identity.teacher!.name];
  // An engine may leave its net aside in endings, so only a misfit at every material refutes.
  const misfit = (all: Fit[], share: number): boolean => all.every(({ error = 0 }) => error > share);
  if (misfit(fits, LOOSE) || misfit([...fits, ...evals], 2 * CLOSE)) {
    return { verdict: 'refuted', doubt: `the scores of ${name} are not those of ${net}, so it is not using that net` };
  }
  return { verdict: 'open', doubt: `the scores of ${name} do not show whether it uses ${net}` };
}

/** For a net that we cannot evaluate, all that can be seen is whether it makes a difference. */
async function lookForEffect({ identity, player, withoutNet }: NetUser, task: TaskOptions): Promise<NetTrial> {
  if (!withoutNet) return { verdict: 'open' };
  const fens = quietPositions(STARTS[1]).slice(0, 8);
  const scoresOf = async (factory: PlayerFactory): Promise<string> =>
    JSON.stringify(await alone(factory, task, (engine) => searchShallowly(engine, fens)));
  // An engine that cannot play without a net is plainly using this one.
  const [scores, others] = [await scoresOf(player), await scoresOf(withoutNet).catch(() => undefined)];
  task.signal?.throwIfAborted();
  if (scores !== others) return { verdict: 'open' };
  const same = `${identity.engine.name} gives the same scores with ${identity.teacher!.name} as without it`;
  return { verdict: 'refuted', doubt: `${same}, so it seems not to have loaded it` };
}

export async function tryNet(engine: NetUser, valueOf: NetValues | undefined, task: TaskOptions): Promise<NetTrial> {
  const compared = valueOf && (await compareValues(engine, valueOf, task));
  if (compared && compared.verdict !== 'open') return compared;
  const { engine: program, teacher } = engine.identity;
  if (teacher!.evidence !== 'declared') return { ...compared, ...(await lookForEffect(engine, task)) };
  const absence = `${program.name} has no option that loads a net, and the bytes of ${teacher!.name} are not in its binary`;
  const why = compared?.doubt ?? 'its format is not known, so its values cannot be compared (see --arch)';
  return { verdict: 'refuted', doubt: `${absence}; ${why}` };
}
