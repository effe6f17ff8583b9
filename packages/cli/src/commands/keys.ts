import { IgnError } from '@ign-train/base';
import { generateKeyFiles, signLineage } from '@ign-train/provenance';
import type { Command } from 'commander';
import { signingFrom, withSigning, type SigningFlags } from './signing.js';
import { example, fields, perform } from './support.js';

export function addKeygen(program: Command): void {
  program
    .command('keygen')
    .description('make a key pair to sign with; IGN_TRAIN_PASSPHRASE, if set, encrypts the private key')
    .requiredOption('--out <name>', 'writes NAME.key and NAME.pub, and never overwrites either')
    .addHelpText('after', example('keygen --out author'))
    .action(({ out }: { out: string }, command: Command) =>
      perform(command, async () => {
        const files = await generateKeyFiles(out, process.env.IGN_TRAIN_PASSPHRASE);
        const text = fields({
          'private key': `${files.privateKeyPath} (keep it secret)`,
          'public key': `${files.publicKeyPath} (publish it)`,
          'key id': files.id,
        });
        return { result: files, text };
      }),
    );
}

export function addSign(program: Command): void {
  withSigning(program.command('sign'))
    .description('sign the unsigned statements in the lineage of a net, a checkpoint or a data set')
    .argument('<path>')
    .addHelpText('after', example('sign out/net.nnue --key author.key --hardware own'))
    .action((path: string, flags: SigningFlags, command: Command) =>
      perform(command, async ({ onWarning }) => {
        const { key, hardware } = await signingFrom(flags);
        if (!key) throw new IgnError('NO_KEY', 'give a private key with --key or IGN_TRAIN_KEY');
        const result = await signLineage(path, { key, hardware });
        if (result.withoutHardware.length > 0) {
          onWarning('rule 4 needs a claim about the hardware; sign again with --hardware own or --hardware rented');
        }
        const lines = [
          ...result.endorsed.map((label) => `endorsed ${label}`),
          ...result.skipped.map((label) => `left ${label}, which another key signed`),
          result.endorsed.length > 0 ? `signed ${result.manifest}` : `nothing left to sign in ${result.manifest}`,
        ];
        return { result, text: lines.join('\n') };
      }),
    );
}
