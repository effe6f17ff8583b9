import { checkNets, formatReport, type CheckOptions } from '@ign-train/provenance';
import type { Command } from 'commander';
import { example, perform, repeated } from './support.js';

export function addCheck(program: Command): void {
  program
    .command('check')
    .description('check where nets came from against a policy, offline; exits 1 on a rejection')
    .argument('<net...>', 'nets, checkpoints, data set folders or patterns')
    .option('--policy <policy>', 'ign, own-data:ENGINE, or a policy file', 'ign')
    .option('--trust <key>', 'a public key file, or a key id, to trust; may be repeated', repeated)
    .option('--data <folder>', 'also verify the shards of these data sets; may be repeated', repeated)
    .option('--external <folder>', 'where shards that were hashed in place may be read; may be repeated', repeated)
    .option('--engine <binary>', 'also confirm that this binary contains the net')
    .addHelpText('after', example('check out/net.nnue --policy ign --trust author.pub'))
    .action((nets: string[], flags: CheckOptions, command: Command) =>
      perform(command, async ({ signal }) => {
        const report = await checkNets(nets, { ...flags, signal });
        return { result: report, text: formatReport(report), negative: !report.accepted };
      }),
    );
}
