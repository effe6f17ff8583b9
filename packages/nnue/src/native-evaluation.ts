import type { Backend } from '@ign-train/kernels';
import { createProgramEvaluation, type Evaluation } from '@ign-train/kernels/internal';
import type { Numbers } from './architecture.js';
import type { Inference } from './inference.js';
import { KernelColumns } from './train/columns.js';
import { programOf } from './train/program.js';

const asWords = (values: Numbers): Int32Array | Float32Array =>
  values instanceof Int16Array ? new Int32Array(values) : values;

/** The net on the vector path. It gives the same `raw`, bit for bit. */
export function nativeEvaluation(
  { architecture, tensors }: Inference,
  backend: Exclude<Backend, 'typescript'>,
): Evaluation {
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
