// From trained tensors to the engine's file.
import type { ExportedNet, ModelState } from '@ign-train/core';
import { NNUE_SAMPLE_WORDS } from '@ign-train/kernels/internal';
import type { Architecture } from '../architecture.js';
import { architectureOfPlan } from '../named.js';
import { NnueNet } from '../net.js';
import { quantise } from '../weights.js';
import { countSaturating, measureGap } from './export-report.js';
import { foldTensors } from './fold.js';
import type { FloatTensors } from './kernel-state.js';
import { programOf } from './program.js';

/** `text` and `source` are those of a starting net that has not been trained on. */
export function exportFloats(
  architecture: Architecture,
  floats: FloatTensors,
  validation: Uint32Array,
  text?: Uint8Array,
  source?: Uint8Array,
): ExportedNet {
  const net = new NnueNet(architecture, quantise(architecture, floats), text, source);
  const saturating = countSaturating(net, validation);
  const warning =
    `${saturating} of ${validation.length / NNUE_SAMPLE_WORDS} validation positions would saturate the AVX2 ` +
    'arithmetic of Stockfish 14 to 15.1, which would then evaluate them differently; train with --weight-limit 64 to rule that out';
  return {
    bytes: net.toBytes(),
    report: { ...measureGap(net, floats, validation), saturating },
    warnings: saturating ? [warning] : [],
  };
}

export const stateExporter = {
  needs: (tensor: string): boolean => !/\.(momentum|variance|moments|slow|average)$/.test(tensor),

  export(
    plan: Parameters<typeof architectureOfPlan>[0] & Parameters<typeof programOf>[1],
    state: ModelState,
    validation: Uint32Array,
  ): ExportedNet {
    const architecture = architectureOfPlan(plan);
    const tensors = state.tensors as FloatTensors;
    const floats = foldTensors(architecture, programOf(architecture, plan), (name) => tensors[name], tensors.unused);
    return exportFloats(architecture, floats, validation);
  },
};
