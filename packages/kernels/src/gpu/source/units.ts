// The numbers of the operations, and the gradients at them, lie in the buffer `units` as [chunk][unit][lane]. A dense
// layer's gradients are turned into its deltas where they lie, and stay floats.
import type { NnuePlan } from '../../nnue/plan.js';

export interface Units {
  /** By operation: its first unit. A slice lies within what it is cut from. */
  firstOf: number[];
  /** The gradient at a unit lies this many units after it. */
  count: number;
}

export function unitsOf({ operations }: NnuePlan): Units {
  const firstOf: number[] = [];
  let count = 0;
  for (const operation of operations) {
    firstOf.push(operation.kind === 'slice' ? firstOf[operation.from] + operation.start : count);
    if (operation.kind !== 'slice') count += operation.size;
  }
  return { firstOf, count };
}

export const unitFunctions = ({ count }: Units): string => `
#define UNIT_COUNT ${count}
DEVICE int unitAt(int chunk, int unit, int lane) { return (chunk * 2 * UNIT_COUNT + unit) * CHUNK + lane; }
`;
