// Sentences about what is out of the ordinary in a training, each with the setting to change.
import { formatCount } from '@ign-train/base/internal';
import type { Training } from './gather.js';

/** A validation loss this far above its best is more than noise. */
const OVERFIT = 1.1;

function overfitting({ metrics, stageEnds = [] }: Training): string | undefined {
  // Stages may be measured on different data.
  const latest = metrics.at(-1)?.positions ?? 0;
  const start = stageEnds.findLast((end) => end < latest) ?? 0;
  const lines = metrics.filter(({ positions }) => positions > start);
  const best = lines.toSorted((a, b) => a.validationLoss - b.validationLoss)[0];
  const last = lines.at(-1);
  if (!last || last.validationLoss < OVERFIT * best.validationLoss || last.trainingLoss >= best.trainingLoss) return;
  const rise = Math.round(100 * (last.validationLoss / best.validationLoss - 1));
  return `The validation loss has risen ${rise}% since ${formatCount(best.positions)} positions while the training loss fell, so the net is learning its data by heart. Add data, or lower --positions.`;
}

export function findingsOf(training: Training): string[] {
  const { diverged, topics = [] } = training.diagnosis ?? {};
  if (diverged) return [`The run diverged: ${diverged}. Lower --learning-rate.`];
  return [overfitting(training) ?? [], ...topics.map(({ findings }) => findings)].flat();
}
