import type { NnueLoss } from './interface.js';
import { planProgram } from './plan.js';
import type { NnueProgram } from './program.js';
import { gradientScale } from './reference-loss.js';

/** The `sparsity` of a step that adds the mean of the first dense layer's inputs, in real numbers, to a position's loss. */
export function sparsityUnit(program: NnueProgram, loss: NnueLoss): number {
  const plan = planProgram(program);
  const inputs = program.operations[program.operations.findIndex(({ kind }) => kind === 'dense') - 1];
  return gradientScale(plan, loss) / (inputs.size * inputs.scale) / plan.layers[0].inputFactor;
}
