// From trained tensors to the engine's file.
import type { ExportedNet, PlanOf, StateExporter } from '@ign-train/core/internal';
import { NNUE_SAMPLE_WORDS } from '@ign-train/kernels/internal';
import { architectureOfPlan } from '../named.js';
import { NnueNet } from '../net.js';
import { quantise } from '../weights.js';
import { countSaturating, measureGap } from './export-report.js';
import { foldTensors } from './fold.js';
import type { FloatTensors } from './kernel-state.js';
import type { NnueParameters } from './parameters.js';
import { programOf } from './program.js';
import { CENTIPAWNS } from './targets.js';

/** `text` and `source` are those of a starting net that has not been trained on. */
export function exportFloats(
  plan: PlanOf<NnueParameters>,
  floats: FloatTensors,
  validation: Uint32Array,
  text?: Uint8Array,
  source?: Uint8Array,
): ExportedNet {
  const architecture = architectureOfPlan(plan);
  const net = new NnueNet(architecture, quantise(architecture, floats), text, source);
  const saturating = countSaturating(net, validation);
  const warning =
    `${saturating} of ${validation.length / NNUE_SAMPLE_WORDS} validation positions would saturate the AVX2 ` +
    'arithmetic of Stockfish 14 to 15.1, which would then evaluate them differently; train with --weight-limit 64 to rule that out';
  return {
    bytes: net.toBytes(),
    report: { ...measureGap(net, floats, validation), saturating },
    // With an engine as the target, the diagnosis says whether that engine would saturate.
    warnings: saturating && plan.target === CENTIPAWNS ? [warning] : [],
  };
}

export const stateExporter: StateExporter<NnueParameters> = {
  needs: (tensor: string): boolean => !/\.(momentum|variance|moments|slow|average)$/.test(tensor),

  export(plan, state, validation) {
    const architecture = architectureOfPlan(plan);
    const tensors = state.tensors as FloatTensors;
    const floats = foldTensors(architecture, programOf(architecture, plan), (name) => tensors[name], tensors.unused);
    return exportFloats(plan, floats, validation);
  },
};
