// What rescoring does to one batch of rows. An audit does the same again, so it depends on nothing but its arguments.
import { IgnError } from '@ign-train/base';
import { Random, type Block } from '@ign-train/core/internal';
import type { Source } from '@ign-train/provenance';
import type { Game } from './game.js';
import type { NeighbourSettings } from './neighbours.js';
import type { FixedLimit, Player, SearchResult, Variant } from './player.js';
import { playChosen } from './playout.js';
import type { ScoreFault } from './record.js';
import { keptLimit } from './trial/limits.js';
import type { SearchCounts } from './trial/trial.js';

export interface Labelling {
  /** Without one, the labels are static evaluations. */
  limit?: FixedLimit;
  neighbours?: NeighbourSettings;
  variant: Variant;
  /** An exact value of the parent stays, unless the limit solves that row again. */
  keepsExact?: boolean;
  /** What one unit of the parent's scores is in the player's. */
  parentScale?: number;
}

export type Counts = Record<ScoreFault | 'keptExact', number> & SearchCounts;

/** Hears each position that the player was asked about, and its answer. */
type Listener = (question: string, answer: SearchResult) => void;

export const noCounts = (): Counts => ({ missing: 0, bound: 0, mate: 0, keptExact: 0, searches: 0, strayed: 0 });

export const rowsPerParentRow = ({ neighbours }: Pick<Labelling, 'neighbours'>): number => neighbours?.count ?? 1;

/** What a statement says of the labels, beyond the limit. */
export function statedLabelling({ limit, neighbours }: Omit<Labelling, 'variant'>): Partial<Source> {
  return { ...(!limit && { staticEval: true }), ...(neighbours && { neighbours: { ...neighbours } }) };
}

/** Such a limit labels only the endings that it reaches, by their exact values. */
export const solvesOnly = (limit?: FixedLimit): boolean => limit?.solve !== undefined && limit.depth === undefined;

/** What a player is given. It needs a depth even where it will only solve. */
export const askedLimit = (limit: FixedLimit): FixedLimit => (solvesOnly(limit) ? { ...limit, depth: 1 } : limit);

export async function staticScores(player: Player, positions: string[]): Promise<(number | undefined)[]> {
  if (player.evaluate) return player.evaluate(positions);
  throw new IgnError('BAD_SETTING', `${player.name} gives no static evaluations; use --depth 1 in place of --static`);
}

async function evaluateRows(
  { records }: Game,
  block: Block,
  player: Player,
  variant: Variant,
  counts: Counts,
  listen?: Listener,
): Promise<void> {
  const questions = Array.from({ length: block.rows }, (_, row) => records.staticQuestionAt!(block, row, variant));
  const values = await staticScores(
    player,
    questions.filter((question) => question !== undefined),
  );
  let answered = 0;
  for (const [row, question] of questions.entries()) {
    const value = question === undefined ? undefined : values[answered++];
    const answer: SearchResult = value === undefined ? {} : { score: { unit: 'cp', value } };
    if (question !== undefined) listen?.(question, answer);
    const fault = records.relabel(block, row, answer, {});
    if (fault) counts[fault]++;
  }
}

async function labelRows(
  game: Game,
  block: Block,
  player: Player,
  { limit, variant, keepsExact }: Labelling,
  counts: Counts,
  listen?: Listener,
): Promise<void> {
  if (!limit) return evaluateRows(game, block, player, variant, counts, listen);
  const asked = askedLimit(limit);
  for (let row = 0; row < block.rows; row++) {
    const isSolvable = game.records.isSolvable?.(block, row, limit);
    if (solvesOnly(limit) && !isSolvable) continue;
    if (keepsExact && !isSolvable && game.records.isExact?.(block, row)) {
      counts.keptExact++;
      continue;
    }
    const fen = game.records.questionAt(block, row, variant);
    const answer = fen === undefined ? {} : await player.search({ fen, moves: [], limit: asked });
    if (fen !== undefined) listen?.(fen, answer);
    if (answer.move !== undefined) playChosen(game.position(fen!, variant), answer.move, player);
    const fault = game.records.relabel(block, row, answer, limit);
    if (fault) counts[fault]++;
    counts.searches++;
    counts.strayed += Number(keptLimit(player, answer, asked) === false);
  }
}

export const neighbourDice = ({ seed }: NeighbourSettings, batch: number): Random => new Random(seed, batch);

/** The rows that take the place of the parent's batch of this number, with the player's labels. It may change `batch`. */
export async function relabelBatch(
  game: Game,
  batch: Block,
  number: number,
  player: Player,
  labelling: Labelling,
  listen?: Listener,
): Promise<{ block: Block; counts: Counts }> {
  const { limit, neighbours, parentScale = 1 } = labelling;
  const counts = noCounts();
  if (limit) await player.newGame();
  const near = neighbours && game.records.neighboursOf!(batch, neighbours, neighbourDice(neighbours, number));
  const block = near?.block ?? batch;
  await labelRows(game, block, player, labelling, counts, listen);
  if (near && neighbours.carry > 0) {
    await labelRows(game, batch, player, labelling, noCounts(), listen);
    near.carryOver(batch, neighbours.carry, parentScale);
  }
  return { block, counts };
}
