// Settings that are measured on the data before a run, and then recorded like any other.
import { recycleBlock } from '../../data/block.js';
import type { DataSet } from '../../data/data-set.js';
import { Random } from '../../random.js';
import type { ModelFamily, Selection } from '../family.js';
import { parametersOfStage, type Plan, type Stage } from '../plan.js';
import { rowsOf } from './hold-out.js';
import { shuffledBlocks } from './shuffle.js';

/** Of each stage. */
const FITTED_ROWS = 1 << 21;

/** Rows of the stage's data sets, each with the weight that mixes them as the stage does. */
async function* someRows({ data }: Stage, training: DataSet[]): AsyncGenerator<Selection & { weight: number }> {
  const total = data.reduce((sum, { weight }) => sum + weight, 0);
  for (const { set: number, weight } of data) {
    const set = training[number];
    const share = weight / total;
    let rows = 0;
    const blocks = shuffledBlocks(set, new Random(0)).filter(
      (block) => rows < share * FITTED_ROWS && (rows += set.blockRows(block)),
    );
    for (const number of blocks) {
      // What comes of these rows is recorded, so nothing rests on them that a digest would have to vouch for.
      const block = await set.readUnchecked(number);
      yield { index: set.index, block, rows: rowsOf(set, number, block, undefined, false), weight: share / rows };
      recycleBlock(block);
    }
  }
}

/** The plan with what its family fits to each stage's data. A run that has begun keeps the values of its `earlier` plan. */
export async function fitPlan(family: ModelFamily, plan: Plan, training: DataSet[], earlier?: Plan): Promise<Plan> {
  const stages: Stage[] = [];
  for (const [number, stage] of plan.stages.entries()) {
    const fitted = await family.fit?.(parametersOfStage(family, plan, number), () => someRows(stage, training));
    const kept = Object.entries(fitted ?? {}).map(([name, value]) => [name, earlier?.stages[number]?.[name] ?? value]);
    stages.push({ ...stage, ...Object.fromEntries(kept) });
  }
  return { ...plan, stages };
}
