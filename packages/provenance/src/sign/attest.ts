import { spawn, type StdioOptions } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, statSync } from 'node:fs';
import { copyFile, readFile } from 'node:fs/promises';
import { basename } from 'node:path';
import { IgnError } from '@ign-train/base';
import {
  toIgnError,
  type TaskOptions,
  keepOld,
  readText,
  sha256File,
  writeAtomic,
  writeOutput,
  type OptionsOf,
} from '@ign-train/base/internal';
import { environmentWithoutKeys, type Signing } from './keys.js';
import type { Manifest } from './manifest.js';
import { attestOptions } from '../options.js';
import { findManifest, MANIFEST_SUFFIX, readArtifact, readManifest } from './read.js';
import { verifyShards } from '../check/shards.js';
import { writeNetManifest, type WrittenManifest } from './write.js';

const MAX_CONFIG_BYTES = 1 << 20;

export interface AttestOptions extends OptionsOf<typeof attestOptions>, TaskOptions {
  /** The net as data, for an `architecture` that is no preset. */
  description?: Record<string, unknown>;
  /** Where the trainer's streams go; nowhere unless given. */
  stdio?: StdioOptions;
}

type Inputs = [training: Manifest[], validation: Manifest[], configDigest: string];

async function verifiedDataSet(folder: string, { command = [], signal }: AttestOptions): Promise<Manifest> {
  const manifest = await readManifest(folder);
  const { head } = manifest;
  if (head.kind !== 'data-set') throw new IgnError('NOT_A_DATA_SET', `${folder}: not a data set folder`);
  const signed = { sha256: head.sha256, positions: head.predicate.positions };
  const { faults } = await verifyShards(folder, signed, { external: 'anywhere', signal });
  // Where the training is over, the shards may have stayed on the machine that did it.
  const fault = faults.find((fault) => command.length > 0 || !fault.endsWith(' is missing'));
  if (fault) throw new IgnError('DATA_CHANGED', `${folder}: ${fault}`);
  return manifest;
}

async function runTrainer([program, ...args]: string[], { stdio = 'ignore', signal }: AttestOptions): Promise<void> {
  const child = spawn(program, args, { stdio, env: environmentWithoutKeys() });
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

async function readInputs(options: AttestOptions): Promise<Inputs> {
  const verify = (folders: string[] = []): Promise<Manifest[]> =>
    Promise.all(folders.map((folder) => verifiedDataSet(folder, options)));
  return Promise.all([verify(options.data), verify(options.validation), sha256File(options.config)]);
}

const fingerprint = ([training, validation, config]: Inputs): string =>
  [...training, ...validation].map(({ head }) => head.id).join() + config;

/** The trainer will write over the net, and we over its manifest. Both stay in place for a trainer that resumes or fails. */
async function keepEarlierNet(net: string, { force, onWarning }: AttestOptions): Promise<void> {
  const manifest = net + MANIFEST_SUFFIX;
  if (force || !existsSync(manifest)) return;
  const lineage = await readFile(manifest);
  if (existsSync(net))
    await writeOutput(net, (copy) => copyFile(net, copy), { companions: [MANIFEST_SUFFIX], onWarning });
  else await keepOld(manifest, { onWarning });
  await writeAtomic(manifest, lineage);
}

async function train(command: string[], inputs: Inputs, options: AttestOptions): Promise<void> {
  const { out, config } = options;
  if (!command[0]) throw new IgnError('USAGE', 'give the command that trains the net');
  await keepEarlierNet(out, options);
  const before = stamp(out);
  await runTrainer(command, options);
  if (stamp(out) === undefined || stamp(out) === before) {
    throw new IgnError('NO_OUTPUT', `${command[0]} did not write ${out}, so nothing was signed`);
  }
  if (fingerprint(await readInputs(options)) !== fingerprint(inputs)) {
    throw new IgnError('DATA_CHANGED', `the data or ${config} changed while the trainer ran, so nothing was signed`);
  }
}

/** A declaration may correct an earlier one of the same key, and must replace no other lineage. */
async function requireUnclaimed(net: string, { key }: Signing): Promise<void> {
  if (stamp(net) === undefined)
    throw new IgnError(
      'FILE_NOT_FOUND',
      `${net}: no such net; give one that is trained, or the command that trains it`,
    );
  const { head, signer } =
    (await findManifest(net).catch((error) => (error.code === 'WRONG_SUBJECT' ? undefined : Promise.reject(error)))) ??
    {};
  const isOwnDeclaration =
    head?.kind === 'net' && head.predicate.evidence === 'declared' && (signer ?? key?.id) === key?.id;
  if (head && !isOwnDeclaration)
    throw new IgnError('ALREADY_EXISTS', `${net} has a manifest, which a declaration must not replace`);
}

/**
 * Signs another trainer's inputs, its configuration and its output, after running it if its command is given. Nothing
 * here sees what the trainer really reads, so the training is recorded as declared.
 */
export async function attest(options: AttestOptions, signing: Signing = {}): Promise<WrittenManifest> {
  const { command = [], config, out, disclose, generation = attestOptions.generation.default } = options;
  const text = disclose ? await readText(config, MAX_CONFIG_BYTES) : undefined;
  const inputs = await readInputs(options);
  const startingWeights = options.from ? await readArtifact(options.from) : undefined;
  await (command.length > 0 ? train(command, inputs, options) : requireUnclaimed(out, signing));

  const [training, validation, sha256] = inputs;
  const name = basename(config);
  const architecture = options.architecture ?? `as in ${name}`;
  // A manifest is published, and either of the two may hold a token or a path.
  const shownCommand = disclose ? command : command.slice(0, 1).map((program) => basename(program));
  const parameters = {
    ...(command.length > 0 ? { command: shownCommand } : { attested: 'after the training' }),
    config: { name, sha256, text },
  };
  const claims = {
    evidence: 'declared' as const,
    generation,
    architecture,
    description: options.description,
    training,
    validation,
    startingWeights,
    parameters,
  };
  return writeNetManifest(out, claims, signing);
}
