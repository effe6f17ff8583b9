// What an author asks after a bad run, answered from the net as its engine would compute it.
import { type Diagnosis, type DiagnosisInput, thinned } from '@ign-train/core/internal';
import { NNUE_SAMPLE_WORDS } from '@ign-train/kernels/internal';
import type { NnueNet } from '../net.js';
import { bucketTopics } from './buckets.js';
import { errorTopics } from './errors.js';
import { limitTopic } from './limits.js';
import { idleShare, neuronTopic, NeuronWatch, type LayerHealth } from './neurons.js';
import { pieceTopic } from './pieces.js';
import { mean, median, percent, probe, sampleCount, type Answer, type Parameters } from './probe.js';
import { saturationIn } from './saturation.js';
import { comparable, judgeScale } from './scale.js';

const FEWEST_PROBED = 500;
const MOST_PROBED = 4000;
/** Looking into a net takes about as long as training it on this many positions for each one probed. */
const TRAINED_FOR_EACH_PROBED = 1000;
const MOST_COUNTED = 32768;

/**
 * A diverged net is no better than calling every position level. So is a young or an overfitted one, so it must also
 * show how it broke: in huge values, in a layer that passes nothing, or in a loss far above its first.
 */
function signOfDivergence(answers: Answer[], layers: LayerHealth[], rise?: string): string | undefined {
  const loss = mean(answers.map(({ chance, target }) => (chance - target) ** 2));
  const levelLoss = mean(answers.map(({ target }) => (0.5 - target) ** 2));
  const size = median(answers.map(({ value }) => Math.abs(value)));
  const labelSize = median(answers.map(({ score = 0 }) => Math.abs(score)));
  const isFarWorse = loss > levelLoss + 0.02;
  if (isFarWorse && size > Math.max(1500, 2 * labelSize))
    return `the net scores an ordinary position at ${Math.round(size / 100)} pawns, one way or the other`;
  const stuck = layers.find((layer) => idleShare(layer) >= 0.9);
  if (stuck && loss > 0.9 * levelLoss && levelLoss > 0.005)
    return `${percent(idleShare(stuck))} of the neurons of ${stuck.name.toLowerCase()} give the same on every position`;
  return isFarWorse ? rise : undefined;
}

export function diagnoseNet(input: DiagnosisInput<Parameters, NnueNet>): Diagnosis {
  const { net, parameters, validation, training = new Uint32Array(), positionsSeen, references = [] } = input;
  const probed = Math.max(FEWEST_PROBED, Math.min(MOST_PROBED, Math.floor(positionsSeen / TRAINED_FOR_EACH_PROBED)));
  const few = (samples: Uint32Array, count = probed): Uint32Array => thinned(samples, NNUE_SAMPLE_WORDS, count);
  const watch = new NeuronWatch(net);
  const look = (samples: Uint32Array): Answer[] =>
    probe(net, few(samples), parameters, ({ pieces }) => watch.add(pieces));
  const answers = look(validation);
  // A game or two of validation says too little about the net as a whole.
  const all = answers.length < FEWEST_PROBED ? [...answers, ...look(training)] : answers;
  if (all.length === 0) return { topics: [], warnings: [] };

  const layers = watch.health();
  const isTrainingKnown = sampleCount(training) >= Math.min(1000, positionsSeen);
  const [counted, source] = isTrainingKnown ? [training, 'training'] : [few(validation, MOST_COUNTED), 'validation'];
  const { target, finalScoreWeight } = parameters;
  const { unfit, warnings } = judgeScale(all, comparable(references, net, target), finalScoreWeight < 1);
  unfit.push(...saturationIn(target, net, validation, references.find(({ isStart }) => isStart)?.net));
  const pieces = pieceTopic(net, all);
  pieces.findings.push(...[...unfit, ...warnings].map((warning) => `T${warning.slice(1)}.`));
  const topics = [
    neuronTopic(layers, all.length, watch.shareOfBlocks),
    limitTopic(net, parameters),
    ...bucketTopics(net.architecture, counted, source, positionsSeen),
    pieces,
    ...errorTopics(answers),
  ];
  return { topics, unfit, warnings, diverged: signOfDivergence(all, layers, input.rise) };
}
