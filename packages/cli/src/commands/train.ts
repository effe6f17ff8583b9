import { formatCount, REQUIRED } from '@ign-train/base/internal';
import type { TrainingResult } from '@ign-train/core/internal';
import { zeroFamily } from '@ign-train/zero/internal';
import { benchOptions, reproduceOptions, trainOptions } from '../options/train.js';
import { bench, type BenchResult } from '../train/bench.js';
import { reproduce } from '../verify/reproduce.js';
import { train } from '../train/train.js';
import { command } from './command.js';
import { describeQuantisation } from './net.js';
import { fields } from './text.js';

const usesKernels = (typed: (key: string) => unknown): boolean => !zeroFamily.owns(String(typed('arch')));

function describeBench(timed: BenchResult | BenchResult[]): string {
  const results = [timed].flat();
  const texts = results.map((result, i) => {
    const share = i ? (result.positionsPerSecond / results[0].positionsPerSecond).toFixed(2) : undefined;
    return fields({ ...result, seconds: result.seconds.toFixed(2), 'against the first': share });
  });
  return texts.join('\n\n');
}

export function describeTraining(result: TrainingResult, more = {}): string {
  const { positions, resumedAt, positionsPerSecond, backend, validationLoss, validationPositions } = result;
  const speed =
    resumedAt === positions ? 'already trained' : `${formatCount(positionsPerSecond)} a second on ${backend}`;
  return fields({
    net: result.net,
    manifest: result.manifest,
    checkpoint: result.checkpoint,
    positions: `${formatCount(positions)}, ${speed}${result.stoppedEarly ? '; stopped early, as the held-out loss turned' : ''}`,
    validation: `loss ${validationLoss.toPrecision(4)} on ${formatCount(validationPositions)} positions`,
    ...describeQuantisation(result.quantisation),
    ...more,
  });
}

export const trainCommands = [
  command({
    name: 'train',
    summary: 'train, quantise and write a net with its manifest; run it again to resume',
    examples: ['--arch halfkp_256x2-32-32 --data data/igel --target igel-2.9.0 --positions 20m --out run'],
    // Only stages can do without the run's data, and they have no flag.
    options: { ...trainOptions, data: { ...trainOptions.data, ...REQUIRED } },
    usesKernels,
    call: train,
    text: (result) => describeTraining(result, { report: result.report }),
  }),
  command({
    name: 'reproduce',
    summary: 'train a net again from its manifest and compare the bytes; exits 1 when they differ',
    examples: ['run/gen-0-1a2b3c4d.nnue --data data'],
    options: reproduceOptions,
    usesKernels: () => true,
    call: ({ net, ...options }) => reproduce(net, options),
    text({ reproduced, compared, fromPositions, toPositions, totalPositions, covered, conversions, expected, actual }) {
      const share = `${Math.floor(1000 * covered) / 10}% of the run's ${totalPositions}`;
      const converted = conversions ? ` and ${conversions} conversion${conversions > 1 ? 's' : ''}` : '';
      const stretch = `the ${compared} after training from ${fromPositions} to ${toPositions} positions (${share})${converted}`;
      return reproduced
        ? `REPRODUCED: ${stretch} has the SHA-256 ${actual}`
        : `DIFFERENT: ${stretch}\n${fields({ expected, actual })}`;
    },
    fails: ({ reproduced }) => !reproduced,
  }),
  command({
    name: 'bench',
    summary: 'measure the speed of whole training, loading included',
    examples: ['--arch halfkav2_hm_1024x2-8-32 --data examples/data/train-1.binpack --threads 2'],
    options: benchOptions,
    usesKernels,
    call: async ({ arch, ...options }) =>
      Array.isArray(arch) && arch.length > 1
        ? bench({ ...options, arch })
        : bench({ ...options, arch: [arch].flat()[0] }),
    text: describeBench,
  }),
];
