import { IgnError } from '@ign-train/base';
import type { TaskOptions, OptionsOf } from '@ign-train/base/internal';
import { manifestPath } from '@ign-train/provenance/internal';
import { BUILTIN, settledLimit, type OpenedEngine } from './engine.js';
import type { Game } from './game.js';
import type { Labelled } from './generate/generate.js';
import { NEIGHBOUR_DEFAULTS } from './neighbours.js';
import { settleFor } from './options/door.js';
import { rescoreOptions } from './options/generate.js';
import { fixedPart, type FixedLimit, type Player } from './player.js';
import { withPlayers } from './pool.js';
import { countFrom } from './process/pool.js';
import { handOut, queueOf } from './queue/coordinator.js';
import { Ledger } from './queue/ledger.js';
import { orderBatches } from './queue/rescoring.js';
import { askedLimit, solvesOnly, type Labelling } from './relabel.js';
import { BATCH_ROWS } from './rescoring/batches.js';
import { transcribe, type LabelledBatch } from './rescoring/transcript.js';
import { rescoreData, type BatchWork, type Rescored } from './rescoring/write-rescored.js';
import { requireStaticScores } from './trial/static-scores.js';
import { labellerOf, type Findings, type Labeller } from './trial/trial.js';
import { evenPlayers, openForLabels } from './trial/units.js';

export interface RescoreOptions extends OptionsOf<typeof rescoreOptions>, TaskOptions {}

export type RescoreResult = Labelled & Rescored;

/** What does not hang on the engine or the data. */
type LabelChoice = Partial<RescoreOptions>;

function neighboursIn({ name, records }: Game, options: LabelChoice): Labelling['neighbours'] {
  const { neighbours: count, neighbourPlies: plies = NEIGHBOUR_DEFAULTS.plies } = options;
  const { carry = NEIGHBOUR_DEFAULTS.carry, seed = NEIGHBOUR_DEFAULTS.seed } = options;
  if (count === undefined) return undefined;
  if (!records.neighboursOf) throw new IgnError('BAD_ARGUMENT', `--neighbours does not apply to ${name}`);
  return { count, plies, carry, seed };
}

function requireNoLimit({ name, records }: Game, options: LabelChoice): void {
  if (!records.staticQuestionAt) throw new IgnError('BAD_ARGUMENT', `--static does not apply to ${name}`);
  if (Object.values(fixedPart(options)).some((value) => value !== undefined))
    throw new IgnError('BAD_SETTING', '--static labels without a search, so it takes no depth and no nodes');
}

/** Refuses what cannot work in this game. */
export function readLabelChoice(
  game: Game,
  options: LabelChoice,
): Pick<Labelling, 'neighbours'> & { given: FixedLimit } {
  const neighbours = neighboursIn(game, options);
  if (options.static) requireNoLimit(game, options);
  // A static evaluation is tried beside the shallowest search, which shows the engine's net and its unit.
  return { neighbours, given: game.fixedLimit(options.static ? { depth: 1 } : options) };
}

/** An exact value is the game's own, so whatever net the engine holds is no part of the lineage. */
function solverOf({ records }: Game, { identity: { engine } }: OpenedEngine): Labeller {
  const findings: Findings = { deterministic: true, limit: 'measured', scoreUnit: records.kind().scoreUnit };
  return { identity: { engine, evaluation: 'solver' }, teachers: [], trial: async () => findings };
}

/** Makes a data set from another one's positions and an engine's scores. */
export async function rescore(game: Game, written: RescoreOptions): Promise<RescoreResult> {
  const options = await settleFor(game, rescoreOptions, written);
  const { out, threads, signal, onWarning } = options;
  const { neighbours, given } = readLabelChoice(game, options);
  const queue = await queueOf(options);
  const engine = await openForLabels(game, options);
  if (queue && solvesOnly(given) && engine.identity.teacher)
    throw new IgnError('BAD_ARGUMENT', 'workers that only solve use no net; leave --net out, here and there');
  const settled = fixedPart(settledLimit(engine, askedLimit(given)));
  const searched = solvesOnly(given) ? given : settled;
  const searcher = solvesOnly(given) ? solverOf(game, engine) : labellerOf(game, engine, searched, options);
  async function staticTrial(): Promise<Findings> {
    // The built-in engine's side and unit are known, and a young net's values need not agree with its search.
    if (options.engine !== BUILTIN) await requireStaticScores(game, engine.player, options);
    return { ...(await searcher.trial()), limit: 'measured' };
  }
  const [limit, labeller] = options.static ? [undefined, { ...searcher, trial: staticTrial }] : [searched, searcher];

  function labelHere({ first, end, labelling, unit, rows }: BatchWork): AsyncIterable<LabelledBatch> {
    new Ledger(out).playedHere(first);
    const label = async (number: number, player: Player): Promise<LabelledBatch> =>
      transcribe(game, await rows(number * BATCH_ROWS, BATCH_ROWS), number, player, labelling);
    const pool = { factories: [evenPlayers(engine, unit)], variant: labelling.variant, threads, signal, onWarning };
    return withPlayers(countFrom(first, end), label, pool);
  }
  async function* labelThere(work: BatchWork): AsyncGenerator<LabelledBatch> {
    const order = orderBatches(game, engine.identity, work);
    for await (const { record, by } of handOut(order, { ...queue!, out, first: work.first, signal, onWarning }))
      yield Object.assign(record, { by });
  }
  const batches = queue ? labelThere : labelHere;
  const rescored = await rescoreData(game, { ...options, limit, neighbours, labeller, batches });
  return { out, manifest: manifestPath(out), engine: engine.identity.engine.name, ...rescored };
}
