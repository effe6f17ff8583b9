// The kernel's trained tensors, each with the rate, the decay and the limit that a run's settings give it.
import type { NnueProgram } from '@ign-train/kernels/internal';
import type { Architecture, Tensor } from '../architecture.js';
import type { ByTensor, Learning } from './learning.js';

const LARGEST_BYTE = 127;
const KERNEL_LIMIT = 2 ** 30;

export type Part = 'own' | 'shared' | 'factors';

export interface TrainedTensor {
  /** The kernel's. */
  name: string;
  /** The net's tensor that it is, or is a part of. */
  tensor: Tensor;
  part?: Part;
  /** The size of a step at a learning rate of 1, in the net's integer units. */
  unit: number;
  /** Each is multiplied by the learning rate, and taken off in turn. */
  decays: number[];
  limit: number;
}

const isLayerWeight = ({ name }: Tensor): boolean => /^l[1-9]w$/.test(name);

/** Training keeps the tensor within ± this, in the net's integer units. */
export function limitOf(
  tensor: Tensor,
  { weightLimit, tensorLimits }: Pick<Learning, 'weightLimit' | 'tensorLimits'>,
): number {
  const isBytes = isLayerWeight(tensor) && tensor.type !== 'f32' && tensor.limit <= LARGEST_BYTE;
  const given = (tensorLimits?.[tensor.name] ?? Infinity) * tensor.scale;
  return Math.min(tensor.limit, isBytes ? weightLimit : KERNEL_LIMIT, given);
}

export function trainedTensors(architecture: Architecture, program: NnueProgram, learning: Learning): TrainedTensor[] {
  const { tensors, hasFactoriser, hasPsqt, relations, layers } = architecture;
  const { weightDecay, kingDecay, fullRateInputs = 512 } = learning;
  const list: TrainedTensor[] = [];

  /** `usual` holds unless the settings name the tensor. */
  function add(
    name: string,
    tensor: Tensor,
    part: Part | undefined,
    usual: { decay: number; kingDecay?: number; slowing?: number },
  ): void {
    const given = (values: ByTensor = {}): number | undefined =>
      values[`${tensor.name}.${part}`] ?? values[tensor.name];
    const rate = given(learning.tensorRates);
    const decays = [given(learning.tensorDecays) ?? usual.decay, usual.kingDecay ?? 0];
    list.push({
      name: part ? `${name}.${part}` : name,
      tensor,
      part,
      unit: tensor.scale * (rate ?? usual.slowing ?? 1),
      decays: decays.map((decay) => decay * (rate ?? 1)),
      limit: limitOf(tensor, learning) / (tensor === tensors.l0w && hasFactoriser ? 2 : 1),
    });
  }

  function addPieces(name: string, tensor: Tensor): void {
    // Factors need shared rows. A net without a factoriser then learns in those alone.
    const isAllShared = program.sharedRows > 0 && !hasFactoriser;
    add(name, tensor, 'own', { decay: weightDecay, kingDecay });
    if (isAllShared) list.at(-1)!.unit = 0;
    if (program.sharedRows) add(name, tensor, 'shared', { decay: weightDecay, kingDecay: isAllShared ? kingDecay : 0 });
  }

  addPieces('input', tensors.l0w);
  if (program.hasFactors) add('input', tensors.l0w, 'factors', { decay: 0 });
  add('input.bias', tensors.l0b, undefined, { decay: 0 });
  if (hasPsqt) addPieces('psqt', tensors.psqt);
  for (const { kind, weights, psqt } of relations) {
    // A starting net's rows do not decay, as they have no base to return to.
    const usual = program.hasBase ? { decay: 0 } : { decay: weightDecay, kingDecay };
    add(kind, tensors[weights], undefined, usual);
    if (hasPsqt) add(`${kind}.psqt`, tensors[psqt], undefined, usual);
  }
  const parts: Part[] = program.outputBuckets > 1 ? ['own', 'shared'] : ['own'];
  layers.forEach(({ paddedInputs }, i) => {
    // Inputs are never negative, so Adam's steps on a neuron's weights all push it one way. A wider layer takes smaller
    // steps, or its neurons leave the open part of their activation for good.
    const slowing = Math.min(1, fullRateInputs / paddedInputs);
    for (const part of parts) add(`layer${i + 1}.weight`, tensors[`l${i + 1}w`], part, { decay: weightDecay, slowing });
    for (const part of parts) add(`layer${i + 1}.bias`, tensors[`l${i + 1}b`], part, { decay: 0 });
  });
  return list;
}
