import { attest, type AttestOptions } from '@ign-train/provenance';
import type { Command } from 'commander';
import { signingFrom, withSigning, type SigningFlags } from './signing.js';
import { example, fields, perform, repeated } from './support.js';

type Flags = Omit<AttestOptions, 'command'> & SigningFlags & { arch?: string };

export function addAttest(program: Command): void {
  withSigning(program.command('attest'))
    .description('run another trainer, and sign its data, its configuration and the net that it writes')
    .usage('[options] -- <command...>')
    .argument('<command...>', 'the trainer and its arguments')
    .requiredOption('--data <folder>', 'a data set that it trains on; may be repeated', repeated)
    .option('--validation <folder>', 'a data set that it validates on; may be repeated', repeated)
    .requiredOption('--config <file>', 'its configuration, whose text goes into the manifest')
    .requiredOption('--out <net>', 'the net that it writes, in any format')
    .option('--from <net>', 'the net that it starts from')
    .option('--arch <name>', 'the architecture, for the table')
    .option('--generation <name>', "the start of the net's name", 'gen-0')
    .addHelpText(
      'after',
      example('attest --data data --config train.rs --out net.bin --key author.key --hardware own -- cargo run -r'),
    )
    .action((trainer: string[], flags: Flags, command: Command) =>
      perform(command, async ({ signal }) => {
        // The trainer's output joins our progress on standard error, which leaves standard output to the result.
        const options: AttestOptions = {
          ...flags,
          command: trainer,
          architecture: flags.arch,
          stdio: [0, 2, 2],
          signal,
        };
        const { name, sha256, path } = await attest(options, await signingFrom(flags));
        const result = { net: flags.out, name, sha256, manifest: path, training: 'declared' };
        return { result, text: fields(result) };
      }),
    );
}
