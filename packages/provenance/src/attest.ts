import { spawn, type StdioOptions } from 'node:child_process';
import { once } from 'node:events';
import { statSync } from 'node:fs';
import { basename } from 'node:path';
import { IgnError, toIgnError } from '@ign-train/base';
import { readText, sha256File } from '@ign-train/base/internal';
import type { Signing } from './keys.js';
import type { Manifest } from './manifest.js';
import { readArtifact, readManifest } from './read.js';
import { verifyShards } from './shards.js';
import { writeNetManifest, type WrittenManifest } from './write.js';

const MAX_CONFIG_BYTES = 1 << 20;

export interface AttestOptions {
  /** The trainer and its arguments. No shell reads them. */
  command: string[];
  /** Data set folders. */
  data: string[];
  validation?: string[];
  /** The trainer's configuration. Its text goes into the manifest. */
  config: string;
  /** The net that the command writes, in any format. */
  out: string;
  /** The net that the trainer starts from. */
  from?: string;
  generation: string;
  /** Unless given, the manifest points to the configuration for it. */
  architecture?: string;
  /** Where the trainer's streams go; nowhere unless given. */
  stdio?: StdioOptions;
  signal?: AbortSignal;
}

type Inputs = [training: Manifest[], validation: Manifest[], configDigest: string];

async function verifiedDataSet(folder: string, signal?: AbortSignal): Promise<Manifest> {
  const manifest = await readManifest(folder);
  const { head } = manifest;
  if (head.kind !== 'data-set') throw new IgnError('NOT_A_DATA_SET', `${folder}: not a data set folder`);
  const signed = { sha256: head.sha256, positions: head.predicate.positions };
  const { faults } = await verifyShards(folder, signed, { external: 'anywhere', signal });
  if (faults.length > 0) throw new IgnError('DATA_CHANGED', `${folder}: ${faults[0]}`);
  return manifest;
}

async function runTrainer({ command: [program, ...args], stdio = 'ignore', signal }: AttestOptions): Promise<void> {
  const child = spawn(program, args, { stdio });
  const stop = (): boolean => child.kill();
  signal?.addEventListener('abort', stop);
  const [status, killedBy] = await once(child, 'exit')
    .catch((error) => Promise.reject(toIgnError(error, program)))
    .finally(() => signal?.removeEventListener('abort', stop));
  signal?.throwIfAborted();
  if (status === 0) return;
  const end = killedBy ? `was killed by ${killedBy}` : `exited with ${status}`;
  throw new IgnError('TRAINER_FAILED', `${program} ${end}, so nothing was signed`, { kind: 'failure' });
}

/** Changes whenever the file is written, even with the same bytes. */
function stamp(path: string): string | undefined {
  const status = statSync(path, { bigint: true, throwIfNoEntry: false });
  return status?.isFile() ? `${status.ino} ${status.mtimeNs} ${status.ctimeNs}` : undefined;
}

/**
 * Runs another trainer, and signs its inputs, its configuration and its output. Nothing here sees what the trainer
 * really reads, so the training is recorded as declared.
 */
export async function attest(options: AttestOptions, signing: Signing = {}): Promise<WrittenManifest> {
  const { command, config, out, generation, signal } = options;
  if (!command[0]) throw new IgnError('USAGE', 'give the command that trains the net');
  const verify = (folders: string[] = []): Promise<Manifest[]> =>
    Promise.all(folders.map((folder) => verifiedDataSet(folder, signal)));
  const readInputs = (): Promise<Inputs> =>
    Promise.all([verify(options.data), verify(options.validation), sha256File(config)]);
  const fingerprint = ([training, validation, config]: Inputs): string =>
    [...training, ...validation].map(({ head }) => head.id).join() + config;

  const text = await readText(config, MAX_CONFIG_BYTES);
  const inputs = await readInputs();
  const startingWeights = options.from ? await readArtifact(options.from) : undefined;
  const before = stamp(out);
  await runTrainer(options);
  if (stamp(out) === undefined || stamp(out) === before) {
    throw new IgnError('NO_OUTPUT', `${command[0]} did not write ${out}, so nothing was signed`);
  }
  if (fingerprint(await readInputs()) !== fingerprint(inputs)) {
    throw new IgnError('DATA_CHANGED', `the data or ${config} changed while the trainer ran, so nothing was signed`);
  }

  const [training, validation, sha256] = inputs;
  const name = basename(config);
  const architecture = options.architecture ?? `as in ${name}`;
  const parameters = { command, config: { name, sha256, text } };
  const claims = {
    evidence: 'declared' as const,
    generation,
    architecture,
    training,
    validation,
    startingWeights,
    parameters,
  };
  return writeNetManifest(out, claims, signing);
}
