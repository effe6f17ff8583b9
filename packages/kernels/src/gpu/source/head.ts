// From the first dense layer's sums to the loss, and back to its deltas. A block takes a chunk. Its empty lanes work on
// whatever an earlier step left there, which no sum takes up.
import { firstLayerPasses, laterLayerPasses } from './later-layers.js';
import type { Net } from './net.js';
import { each, elementwisePasses, operandAt, times, type Operand, type Passes } from './operations.js';
import { roundedLayers } from './round.js';
import { stage, type Stage } from './stage.js';
import { unitsOf } from './units.js';

function psqtPasses({ memory, sizes }: Net, factor: number, y: Operand): Passes {
  memory.array('psqtGradients', 'int', sizes.places);
  return {
    forward: [each(1, y.set('(int)((uint)viewPsqt[2 * place] - (uint)viewPsqt[2 * place + 1]) / 2'))],
    backward: [each(1, `psqtGradients[place] = roundWithin(${times(y.gradient(), factor)}, 32767.0f);`)],
  };
}

export function headStage(net: Net): Stage {
  const { memory, sizes, plan, layers } = net;
  const { firstOf, count } = unitsOf(plan);
  memory.array('units', 'int', 2 * count * sizes.places);
  memory.array('chunkLosses', 'double', sizes.chunks);
  const { places, bucketWords } = roundedLayers(net);
  const operands = plan.operations.map((operation, number) => operandAt(firstOf[number], operation));
  const passes = plan.operations.map((operation, number): Passes => {
    const y = operands[number];
    if (operation.kind === 'psqt') return psqtPasses(net, operation.factor, y);
    if (operation.kind !== 'dense') return elementwisePasses(operation, y, operands);
    const { layer, from } = operation;
    if (number === 0) return firstLayerPasses(layers[0], places[0], y);
    return laterLayerPasses(layers[layer], places[layer], operands[from], y);
  });
  const inTurn = (list: string[]): string => list.map((pass) => `${pass}\nGLOBAL_BARRIER;`).join('');
  const output = operands.at(-1)!;
  const body = `
    LOCAL double losses[CHUNK];
    const int size = chunkSizes[block], lane = thread % CHUNK, team = thread / CHUNK, place = block * CHUNK + lane;
    if (size == 0) {
      if (thread == 0) chunkLosses[block] = 0.0;
      return;
    }
    GLOBAL int* mine = units + unitAt(block, 0, lane);
    GLOBAL int* weights = laterWeights + chunkBuckets[block] * ${bucketWords};
    ${inTurn(passes.flatMap(({ forward }) => forward))}
    if (thread < size) {
      int slope;
      losses[lane] = lossAt(batch, placedSamples[2 * place + 1], (double)${output.value('0')}, &slope);
      ${output.setGradient('(float)slope', '0')}
    }
    GLOBAL_BARRIER;
    if (thread == THREADS - 1) {
      double sum = 0.0;
      for (int i = 0; i < size; i++) sum += losses[i];
      chunkLosses[block] = sum;
    }
    ${inTurn(passes.toReversed().flatMap(({ backward }) => backward))}`;
  return stage('head', 'forward', { blocks: sizes.chunks, body });
}
