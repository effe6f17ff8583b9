import { toYaml } from '@ign-train/base/internal';
import type { FmReport, FmSimilarity } from '@ign-train/fm/internal';
import type { Similarity } from '@ign-train/nnue/internal';
import {
  convertNetOptions,
  describeNetOptions,
  evaluateNetOptions,
  exportNetOptions,
  netInfoOptions,
  permuteNetOptions,
  randomNetOptions,
  similarityOptions,
} from '../options/nets.js';
import {
  convertNet,
  describeNet,
  evaluateNet,
  exportNet,
  netInfo,
  type ConvertedNet,
  type NetValue,
} from '../train/nets.js';
import { permuteNet } from '../train/permute.js';
import { randomNet } from '../train/random-net.js';
import { similarity } from '../train/similarity.js';
import { checkNetCommand } from './check-net.js';
import { command } from './command.js';
import { opinionLines } from './opinion.js';
import { fields } from './text.js';

function describeExactErrors({ exact }: FmReport): Record<string, string> {
  const lines = exact.map(({ ply, positions, meanAbsoluteError }) => [
    `  ply ${ply}`,
    `${meanAbsoluteError.toFixed(2).padStart(5)} discs on ${positions} positions`,
  ]);
  return lines.length > 0 ? { 'exact labels': 'mean absolute error', ...Object.fromEntries(lines) } : {};
}

function describeFmErrors(report: FmReport): Record<string, string> {
  const errors = ({ resultError, scoreError }: FmReport['phases'][number] | FmReport): string =>
    `${resultError.toFixed(2).padStart(5)} discs from the result, ${scoreError.toFixed(2).padStart(5)} from the score`;
  return {
    'RMS error': errors(report),
    ...Object.fromEntries(report.phases.map((phase) => [`  plies ${phase.plies}`, errors(phase)])),
    ...(report.linearError !== undefined && {
      'plain Edax': `${report.linearError.toFixed(2).padStart(5)} discs from the score, with the linear part alone`,
    }),
    ...describeExactErrors(report),
    rounding: `moves a value by ${report.roundingGap.toFixed(3)} discs and the error by ${report.roundingCost.toFixed(4)}; ${report.clippedLatents} latents are clipped`,
  };
}

function describeFmReport(report: FmReport): Record<string, string> {
  return {
    ...(report.phases && describeFmErrors(report)),
    slots: `${report.slotsSeen} seen, ${report.slotsUnseen} never seen`,
    'build Edax FM': report.build,
  };
}

export function describeQuantisation(report: Record<string, unknown> = {}): Record<string, unknown> {
  if (report.build) return describeFmReport(report as unknown as FmReport);
  const { meanGap, maxGap, gapPositions, policyAccuracy, valueLoss } = report as Record<string, number | undefined>;
  if (policyAccuracy !== undefined)
    return { 'held out': `policy accuracy ${(100 * policyAccuracy).toFixed(1)}%, value loss ${valueLoss!.toFixed(4)}` };
  if (meanGap === undefined) return report;
  return {
    rounding: `float and integer net differ by ${meanGap} cp on average and ${maxGap} at most, on ${gapPositions} positions`,
  };
}

const convertedText = ({ quantisation, ...files }: ConvertedNet): string =>
  fields({ ...files, ...describeQuantisation(quantisation) });

function valueLine({ position, raw, value }: NetValue): string {
  const output = Number.isInteger(raw) ? String(raw) : raw.toFixed(5);
  return `${output.padStart(8)}  ${position}${value === undefined ? '' : `  value ${value}`}`;
}

const NEAR_LINEAR_MATCH = 0.97;

function similarityText({
  related,
  score,
  threshold,
  neurons,
  sharedStart,
  part,
  parts,
}: Similarity & Partial<FmSimilarity>): string {
  const meaning = related
    ? 'One descends from the other, or both from the same weights.'
    : (parts?.linear ?? 0) > NEAR_LINEAR_MATCH
      ? 'Their linear weights are very close, which an altered copy gives, but so does training on the same data.'
      : 'This does not show where their training data came from.';
  const start =
    sharedStart &&
    `Both began with the random weights of seed ${sharedStart.seed}, which alone gives a high score. Of what one learnt since, ` +
      `the other has ${Math.round(100 * sharedStart.inherited)}%: a child has nearly all, and an independent run about half.\n`;
  const units = part ? { latents: 'latent lanes', linear: 'plies of linear weights' }[part] : 'neurons';
  return `${related ? 'related' : 'not related'}: score ${score.toFixed(2)} over ${neurons} ${units}, threshold ${threshold}\n${start ?? ''}${meaning}`;
}

export const netCommands = [
  checkNetCommand,
  command({
    name: 'export',
    summary: 'quantise a checkpoint into the file that an engine loads',
    examples: ['run/checkpoint.ckpt --out latest.nnue'],
    options: exportNetOptions,
    call: ({ checkpoint, out, ...options }) => exportNet(checkpoint, out, options),
    text: convertedText,
  }),
  command({
    name: 'net info',
    summary: 'say what a net or a checkpoint is',
    examples: ['ign-0.nnue'],
    options: netInfoOptions,
    call: ({ file, ...options }) => netInfo(file, options),
    text: fields,
  }),
  command({
    name: 'net eval',
    summary:
      "print a net's raw output and its value, as the engine computes them, for the side to move; and a zero net's priors",
    examples: ['ign-0.nnue --positions positions.txt', 'zero.onnx --positions positions.txt --nodes 800'],
    options: evaluateNetOptions,
    call: ({ file, positions, ...options }) => evaluateNet(file, positions, options),
    text: (values) => values.flatMap((value) => [valueLine(value), ...opinionLines(value)]).join('\n'),
  }),
  command({
    name: 'net describe',
    summary: "print the description of a preset or a net, or check one's own",
    examples: ['halfkav2_hm_threats_pairs_1024x2-32-32'],
    options: describeNetOptions,
    call: ({ net, ...options }) => describeNet(net, options),
    text: toYaml,
  }),
  command({
    name: 'net convert',
    summary: 'turn a net or a checkpoint into a net, a .ckpt checkpoint or an .onnx model, with its lineage',
    examples: ['ign-0.nnue ign-0.ckpt'],
    options: convertNetOptions,
    call: ({ file, out, ...options }) => convertNet(file, out, options),
    text: convertedText,
  }),
  command({
    name: 'net permute',
    summary: "reorder a net's neurons so that its engine can skip more zeros; every value and the lineage stay",
    examples: ['ign-0.nnue fast.nnue --data games'],
    options: permuteNetOptions,
    call: ({ file, out, ...options }) => permuteNet(file, out, options),
    text: ({ blocksBefore, blocksAfter, ...files }) =>
      fields({
        ...files,
        blocks: `${(100 * blocksAfter).toFixed(1)}% are not zero, and ${(100 * blocksBefore).toFixed(1)}% were`,
      }),
  }),
  command({
    name: 'net random',
    summary: 'write an untrained net with its manifest, for self-play to start from',
    examples: ['--arch zero --out random.onnx'],
    options: randomNetOptions,
    call: randomNet,
    text: fields,
  }),
  command({
    name: 'similarity',
    summary: 'tell from the weights whether one net descends from another',
    examples: ['suspect.nnue original.nnue'],
    options: similarityOptions,
    call: ({ first, second, ...options }) => similarity(first, second, options),
    text: similarityText,
  }),
];
