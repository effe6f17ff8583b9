// With its engine's formula inside the loss, a net makes that engine print scores in the scale of the labels.
import { IgnError } from '@ign-train/base';
import type { Operation } from '@ign-train/kernels/internal';
import type { NetDescription } from '../description/types.js';
import { Formula } from '../formula/formula.js';
import { RELEASES } from '../formula/releases.js';

/** For an engine that takes the value as it is, and for the one whose formula the net's description has. */
export const CENTIPAWNS = 'centipawns';
export const DESCRIBED = 'described';
export const TARGET_NAMES = [CENTIPAWNS, DESCRIBED, ...Object.keys(RELEASES)];

/** Nothing for `centipawns`. */
export function formulaOfTarget(target: string, description?: Pick<NetDescription, 'engine'>): Formula | undefined {
  if (target === CENTIPAWNS) return undefined;
  const formula = target === DESCRIBED ? description?.engine : RELEASES[target];
  if (formula) return new Formula(formula);
  throw new IgnError('BAD_PARAMETER', `the target "${target}" needs a description that has the key "engine"`);
}

/** A net's operations as its engine runs them. With a PSQT, the last adds that to the layers' output. */
export function blendedOperations(operations: readonly Operation[], blend: Formula['blend']): readonly Operation[] {
  const sum = operations.at(-1)!;
  if (!blend) return operations;
  if (sum.kind !== 'add' || operations[sum.other].kind !== 'psqt')
    throw new IgnError('BAD_PARAMETER', 'the target blends a PSQT with integer layers, and this net has no such parts');
  const weighted = (from: number, multiply: number): Operation => {
    const { size, isFloat, scale } = operations[from];
    return { kind: 'rescale', from, multiply, divide: blend.divide, shift: 0, size, isFloat, scale };
  };
  const at = operations.length - 1;
  const parts = [weighted(sum.from, blend.layers), weighted(sum.other, blend.psqt)];
  return [...operations.slice(0, at), ...parts, { ...sum, from: at, other: at + 1 }];
}
