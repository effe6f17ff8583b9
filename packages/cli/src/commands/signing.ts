import { loadSigningKey, type Hardware, type Signing } from '@ign-train/provenance';
import { Option, type Command } from 'commander';

export interface SigningFlags {
  key?: string;
  hardware?: Hardware;
}

/** Adds `--key` and `--hardware` to a command that writes a manifest. */
export function withSigning(command: Command): Command {
  return command
    .addOption(new Option('--key <file>', 'the private key to sign with').env('IGN_TRAIN_KEY'))
    .addOption(new Option('--hardware <kind>', 'whose machine does the work').choices(['own', 'rented', 'other']));
}

/** Call it before the work starts, so that a wrong key or passphrase costs no time. */
export async function signingFrom({ key, hardware }: SigningFlags): Promise<Signing> {
  return { key: key ? await loadSigningKey(key, process.env.IGN_TRAIN_PASSPHRASE) : undefined, hardware };
}
