// Data sets whose scores mean different things pull a net both ways, and nothing in the loss shows it.
import { IgnError } from '@ign-train/base';
import { findManifest } from '@ign-train/provenance';
import { setsBehind } from '@ign-train/provenance/internal';
import type { DataSet } from '../data/data-set.js';

/** Engines and depths differ by less than the first. The second is short of the usual mistake, 208 units taken as 100. */
const USUAL_RATIO = 1.5;
const MISTAKEN_RATIO = 1.75;
/** A fit needs many independent results, and more to refuse a run on. */
const LEAST_POSITIONS = 400;
const LEAST_GAMES = 20;
const SURE_GAMES = 200;

interface UnitOptions {
  allowUnfit?: boolean;
  onWarning?: (message: string) => void;
}

/** The unit of generated scores was measured; that of any others is somebody's word. */
async function isDeclared({ folder }: DataSet): Promise<boolean> {
  const head = (await findManifest(folder))?.head;
  return head?.kind !== 'data-set' || head.predicate.sources.some(({ evidence }) => evidence !== 'measured');
}

/** A neighbour has the result of a game that never reached it, so its scores predict results less well in any unit. */
async function holdsNeighbours({ folder }: DataSet): Promise<boolean> {
  const manifest = await findManifest(folder);
  const sets = manifest?.head.kind === 'data-set' ? setsBehind(manifest, [manifest.head], false) : [];
  return sets.some(({ predicate }) => predicate.sources.some(({ neighbours }) => neighbours));
}

/** `fitScale` gives the s, in score units, for which sigmoid(score / s) best predicts a set's results. */
export async function compareUnits(
  sets: DataSet[],
  fitScale: (set: DataSet) => Promise<number | null | undefined>,
  { allowUnfit, onWarning }: UnitOptions,
): Promise<void> {
  const fitted: { set: DataSet; scale: number }[] = [];
  for (const set of sets.length > 1 ? sets : []) {
    if (await holdsNeighbours(set)) continue;
    const { games, positions, scoreUnit } = set.index;
    const scale = positions >= LEAST_POSITIONS && (games || LEAST_GAMES) >= LEAST_GAMES && (await fitScale(set));
    if (scale && scale > 0) fitted.push({ set, scale: (100 * scale) / scoreUnit });
  }
  const low = fitted.sort((a, b) => a.scale - b.scale).at(0);
  const high = fitted.at(-1);
  if (!low || !high || high.scale <= USUAL_RATIO * low.scale) return;
  const scales = [low, high].map(({ set, scale }) => `${Math.round(scale)} in ${set.folder}`).join(', ');
  const cause = `the data sets disagree in fitted scale (${scales}, in centipawns), so the same score stands for different chances of winning`;
  const advice = 'see data inspect, and import one of them again with the right --score-unit';
  const isSure = [low, high].every(({ set: { index } }) => (index.games || index.positions / 100) >= SURE_GAMES);
  const isMistake =
    isSure && high.scale > MISTAKEN_RATIO * low.scale && ((await isDeclared(low.set)) || (await isDeclared(high.set)));
  if (isMistake && !allowUnfit) throw new IgnError('UNFIT_NET', `${cause}; ${advice}, or give --allow-unfit`);
  onWarning?.(`${cause}; ${advice}`);
}
