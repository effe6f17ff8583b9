import { KING, type Board } from '@ign-train/chess/portable';
import type { Backend } from '@ign-train/kernels';
import { chooseBackend, createProgramEvaluation, POSITION_WORDS, type Evaluation } from '@ign-train/kernels/internal';
import type { Numbers } from './architecture.js';
import { NetEvaluator, TypeScriptEvaluator } from './evaluator.js';
import type { NnueNet } from './net.js';
import { KernelColumns } from './train/columns.js';
import { programOf } from './train/program.js';

const asWords = (values: Numbers): Int32Array | Float32Array =>
  values instanceof Int16Array ? new Int32Array(values) : values;

/** The net on the vector path. It gives the same `raw`, bit for bit. */
function nativeEvaluation({ architecture, tensors }: NnueNet, backend: Exclude<Backend, 'typescript'>): Evaluation {
  const { features, relations, layers } = architecture;
  const columns = new KernelColumns(architecture);
  const weights = {
    rowCount: features.buckets * features.blockRows,
    anchorRows: features.kingBuckets.map((bucket) => bucket * features.blockRows + features.unusedRows),
    bias: columns.padRows(tensors.l0b as Int16Array),
    tables: [{ weights: 'l0w', psqt: 'psqt' }, ...relations].map((names) => ({
      rows: columns.padRows(tensors[names.weights] as Int16Array),
      psqt: (tensors[names.psqt] as Int32Array | undefined) ?? new Int32Array(),
    })),
    layers: layers.map((_, i) => ({
      weights: asWords(columns.padWeights(i, tensors[`l${i + 1}w`])),
      biases: asWords(tensors[`l${i + 1}b`]),
    })),
  };
  // A sample has a piece code for castling rooks; a board keeps something else under that number.
  return createProgramEvaluation({ ...programOf(architecture), planes: features.planes }, weights, backend);
}

class NativeEvaluator extends NetEvaluator {
  private readonly position = new Int32Array(POSITION_WORDS);
  private readonly evaluation: Evaluation;

  constructor(net: NnueNet, backend: Exclude<Backend, 'typescript'>) {
    super(net);
    this.evaluation = nativeEvaluation(net, backend);
  }

  raw({ lo, hi, side }: Board): number {
    const { position } = this;
    for (let piece = 0; piece <= (8 | KING); piece++) {
      position[piece] = lo[piece];
      position[16 + piece] = hi[piece];
    }
    position[32] = side;
    return this.evaluation(position);
  }

  get psqt(): number {
    return this.position[POSITION_WORDS - 1];
  }
}

/** Every backend gives the same values. */
export function createNetEvaluator(net: NnueNet, backend = chooseBackend()): NetEvaluator {
  return backend === 'typescript' ? new TypeScriptEvaluator(net) : new NativeEvaluator(net, backend);
}
