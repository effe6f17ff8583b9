// Data sets whose scores mean different things pull a net both ways, and nothing in the loss shows it.
import type { DataSet } from '../data/data-set.js';

/** Engines and depths differ by less than this. */
const USUAL_RATIO = 1.5;
/** A fit needs many independent results. */
const [LEAST_GAMES, LEAST_POSITIONS] = [20, 400];

/** `fitScale` gives the s, in score units, for which sigmoid(score / s) best predicts a set's results. */
export async function compareUnits(
  sets: DataSet[],
  fitScale: (set: DataSet) => Promise<number | null | undefined>,
): Promise<string[]> {
  const warnings: string[] = [];
  const other = sets.find(({ index }) => index.scoreUnit !== sets[0].index.scoreUnit);
  if (other) {
    const [first, second] = [sets[0], other].map(({ folder, index }) => `${index.scoreUnit} in ${folder}`);
    warnings.push(
      `the data sets disagree in score unit (${first}, ${second}); each is converted by its own, which is right only if --score-unit was right when each was made`,
    );
  }
  const fitted: { folder: string; scale: number }[] = [];
  for (const set of sets.length > 1 ? sets : []) {
    const { games, positions, scoreUnit } = set.index;
    const scale = positions >= LEAST_POSITIONS && (games || LEAST_GAMES) >= LEAST_GAMES && (await fitScale(set));
    if (scale && scale > 0) fitted.push({ folder: set.folder, scale: (100 * scale) / scoreUnit });
  }
  const [low, high] = [0, -1].map((place) => fitted.sort((a, b) => a.scale - b.scale).at(place));
  if (low && high && high.scale > USUAL_RATIO * low.scale) {
    const [first, second] = [low, high].map(({ folder, scale }) => `${Math.round(scale)} in ${folder}`);
    warnings.push(
      `the data sets disagree in fitted scale (${first}, ${second}, in centipawns), so the same score stands for different chances of winning; see data inspect, and make one of them again with the right --score-unit`,
    );
  }
  return warnings;
}
