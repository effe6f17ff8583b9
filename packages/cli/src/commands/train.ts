import { formatCount } from '@ign-train/base';
import type { TrainingResult } from '@ign-train/core';
import { commonSchemas } from '@ign-train/core/internal';
import type { Command } from 'commander';
import { bench, type BenchOptions } from '../train/bench.js';
import { families, familySchemas, knownArchitectures } from '../train/families.js';
import { reproduce, type ReproduceOptions } from '../train/reproduce.js';
import { train, type TrainOptions } from '../train/train.js';
import { describeQuantisation } from './net.js';
import { addParameterFlags, parametersFrom } from './parameter-flags.js';
import { signingFrom, withSigning, type SigningFlags } from './signing.js';
import { decimal, example, fields, perform, positiveCount, repeated } from './support.js';

export function describeTraining(result: TrainingResult): string {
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
  });
}

export function addTrain(program: Command): void {
  const command = withSigning(program.command('train'))
    .description('train, quantise and write a net with its manifest; run it again to resume')
    .requiredOption('--arch <name>', `the architecture, such as ${knownArchitectures.join(', ')}`)
    .requiredOption('--data <path...>', 'data set folders, or files')
    .requiredOption('--out <folder>', 'where the net, its manifest and the checkpoint go')
    .option('--validation <path...>', 'data to measure on; without it, whole games are held out')
    .option('--from <net>', 'start from this net')
    .option('--generation <name>', "the start of the net's name (default: gen-0)")
    .option('--threads <n>', 'default: one for each core; never changes the net', positiveCount)
    .option('--checkpoint-every <n>', 'positions between checkpoints (default: 50m, more in a long run)', positiveCount)
    .option('--keep-checkpoints', 'keep every checkpoint, not only the latest')
    .option('--score-unit <x>', 'score units in a pawn, for data given as files (default: 100)', decimal)
    .addHelpText(
      'after',
      example('train --arch halfkp_256x2-32-32 --data data/igel --target igel-2.9.0 --positions 20m --out run'),
    );
  addParameterFlags(command, commonSchemas, 'Training parameters:');
  for (const family of families)
    addParameterFlags(command, family.parameterSchemas, `Parameters of ${family.architectures[0]} and its like:`);
  command.action((flags: TrainOptions & SigningFlags) =>
    perform(command, async (task) => {
      const parameters = parametersFrom(flags, { ...commonSchemas, ...familySchemas });
      const result = await train({ ...flags, ...task, parameters, signing: await signingFrom(flags) });
      return { result, text: describeTraining(result) };
    }),
  );
}

export function addReproduce(program: Command): void {
  program
    .command('reproduce')
    .description('train a net again from its manifest and compare the bytes; exits 1 when they differ')
    .argument('<net>', 'a net or a checkpoint, with its manifest beside it')
    .option('--data <folder>', 'a data set, or a folder that holds some; may be repeated', repeated)
    .option('--from <net>', 'the starting net, if the run had one')
    .option('--checkpoint <file>', 'replay only from this checkpoint to the next')
    .option('--threads <n>', 'default: one for each core', positiveCount)
    .addHelpText('after', example('reproduce run/gen-0-1a2b3c4d.nnue --data data'))
    .action((net: string, flags: ReproduceOptions, command: Command) =>
      perform(command, async (task) => {
        const result = await reproduce(net, { ...flags, ...task });
        const { reproduced, compared, fromPositions, toPositions, expected, actual } = result;
        const stretch = `the ${compared} after training from ${fromPositions} to ${toPositions} positions`;
        const text = reproduced
          ? `REPRODUCED: ${stretch} has the SHA-256 ${actual}`
          : `DIFFERENT: ${stretch}\n${fields({ expected, actual })}`;
        return { result, text, negative: !reproduced };
      }),
    );
}

export function addBench(program: Command): void {
  program
    .command('bench')
    .description('measure the speed of whole training, loading included')
    .option('--arch <name>', 'the architecture (default: halfkp_256x2-32-32)')
    .option('--data <path...>', 'data set folders or files (default: random chess games)')
    .option('--positions <n>', 'positions to train on (default: 5m)', positiveCount)
    .option('--batch <n>', 'positions in a step (default: 16384)', positiveCount)
    .option('--threads <n>', 'default: one for each core', positiveCount)
    .addHelpText(
      'after',
      example('bench --arch halfkav2_hm_1024x2-8-32 --data examples/data/train-1.binpack --threads 2'),
    )
    .action((flags: BenchOptions, command: Command) =>
      perform(command, async (task) => {
        const result = await bench({ ...flags, ...task });
        return { result, text: fields({ ...result, seconds: result.seconds.toFixed(2) }) };
      }),
    );
}
