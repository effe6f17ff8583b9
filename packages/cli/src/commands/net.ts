import type { FmReport } from '@ign-train/fm';
import type { Command } from 'commander';
import { convertNet, evaluateNet, exportNet, netInfo, type ConvertedNet, type NetOptions } from '../train/nets.js';
import { randomNet, type RandomNetOptions } from '../train/random-net.js';
import { signingFrom, withSigning, type SigningFlags } from './signing.js';
import { count, example, fields, group, perform, type Outcome } from './support.js';

const ARCH_FLAG = ['--arch <name>', "the architecture of a net in bullet's layout from another trainer"] as const;
const KIT_FLAG = [
  '--kit <folder>',
  'also write the layout, test positions and, for a small net, a C evaluator',
] as const;

function describeFmReport(report: FmReport): Record<string, string> {
  const errors = ({ resultError, scoreError }: FmReport['phases'][number] | FmReport): string =>
    `${resultError.toFixed(2).padStart(5)} discs from the result, ${scoreError.toFixed(2).padStart(5)} from the score`;
  return {
    'RMS error': errors(report),
    ...Object.fromEntries(report.phases.map((phase) => [`  plies ${phase.plies}`, errors(phase)])),
    rounding: `moves a value by ${report.roundingGap.toFixed(3)} discs and the error by ${report.roundingCost.toFixed(4)}; ${report.clippedLatents} latents are clipped`,
    slots: `${report.slotsSeen} seen, ${report.slotsUnseen} never seen`,
  };
}

export function describeQuantisation(report: Record<string, unknown> = {}): Record<string, unknown> {
  if (report.phases) return describeFmReport(report as unknown as FmReport);
  const { meanGap, maxGap, gapPositions, policyAccuracy, valueLoss } = report as Record<string, number | undefined>;
  if (policyAccuracy !== undefined)
    return { 'held out': `policy accuracy ${(100 * policyAccuracy).toFixed(1)}%, value loss ${valueLoss!.toFixed(4)}` };
  if (meanGap === undefined) return report;
  return {
    rounding: `float and integer net differ by ${meanGap} cp on average and ${maxGap} at most, on ${gapPositions} positions`,
  };
}

function converted(result: ConvertedNet): Outcome {
  const { quantisation, ...files } = result;
  return { result, text: fields({ ...files, ...describeQuantisation(quantisation) }) };
}

export function addExport(program: Command): void {
  withSigning(program.command('export'))
    .description('quantise a checkpoint into the file that an engine loads')
    .argument('<checkpoint>')
    .requiredOption('--out <file>', 'the net to write; one that ends in .onnx is an ONNX model')
    .option(...KIT_FLAG)
    .addHelpText('after', example('export run/checkpoint.ckpt --out latest.nnue'))
    .action((checkpoint: string, flags: SigningFlags & { out: string; kit?: string }, command: Command) =>
      perform(command, async (task) =>
        converted(await exportNet(checkpoint, flags.out, { ...flags, ...task, signing: await signingFrom(flags) })),
      ),
    );
}

export function addNet(program: Command): void {
  const net = group(program, 'net');
  net
    .command('info')
    .description('say what a net or a checkpoint is')
    .argument('<file>')
    .option(...ARCH_FLAG)
    .addHelpText('after', example('net info ign-0.nnue'))
    .action((file: string, flags: NetOptions, command: Command) =>
      perform(command, async () => {
        const result = await netInfo(file, flags);
        return { result, text: fields(result) };
      }),
    );
  net
    .command('eval')
    .description("print a net's raw integer output, as the engine computes it, for the side to move")
    .argument('<file>')
    .requiredOption('--positions <file>', 'one FEN or OBF position a line')
    .option(...ARCH_FLAG)
    .addHelpText('after', example('net eval ign-0.nnue --positions positions.txt'))
    .action((file: string, flags: NetOptions & { positions: string }, command: Command) =>
      perform(command, async () => {
        const result = await evaluateNet(file, flags.positions, flags);
        return {
          result,
          text: result.map(({ position, raw }) => `${String(raw).padStart(8)}  ${position}`).join('\n'),
        };
      }),
    );
  withSigning(net.command('convert'))
    .description('turn a net or a checkpoint into a net, a .ckpt checkpoint or an .onnx model, with its lineage')
    .argument('<in>')
    .argument('<out>')
    .option(...KIT_FLAG)
    .option(...ARCH_FLAG)
    .addHelpText('after', example('net convert ign-0.nnue ign-0.ckpt'))
    .action((input: string, out: string, flags: NetOptions & SigningFlags & { kit?: string }, command: Command) =>
      perform(command, async (task) =>
        converted(await convertNet(input, out, { ...flags, ...task, signing: await signingFrom(flags) })),
      ),
    );
  withSigning(net.command('random'))
    .description('write an untrained net with its manifest, for self-play to start from')
    .requiredOption('--arch <name>', 'the architecture')
    .requiredOption('--out <file>', 'the net to write')
    .option('--seed <n>', 'decides the weights (default: 1)', count)
    .addHelpText('after', example('net random --arch zero --out random.onnx'))
    .action((flags: RandomNetOptions & SigningFlags, command: Command) =>
      perform(command, async () => converted(await randomNet({ ...flags, signing: await signingFrom(flags) }))),
    );
}
