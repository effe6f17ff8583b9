// An author with a key, and a director who trusts it.
import { join } from 'node:path';
import * as provenance from '@ign-train/provenance';
import type { NetClaims } from '@ign-train/provenance';
import type { NetPredicate } from '@ign-train/provenance/internal';
import { verify, type VerifyOptions } from 'ign-train';
import { scratch } from 'test-support';

export const playing = {
  engine: 'builtin',
  threads: 1,
  options: { Hash: 1 },
  depth: 1,
  maxPlies: 30,
  repeatTable: 1,
  positions: 400,
  seed: 1,
};
export const training = {
  arch: 'chess768_16x2-1',
  parameters: { positions: 384, batch: 128 },
  threads: 1,
  checkpointEvery: 128,
};

export async function author() {
  const folder = scratch();
  const at = (name: string) => join(folder, name);
  const keys = join(scratch(), 'author');
  await provenance.generateKeyFiles(keys);
  const signing = { key: await provenance.loadSigningKey(`${keys}.key`), hardware: 'own' as const };
  const trust = [`${keys}.pub`];
  const director = { policy: 'own-data:ign-train', trust, threads: 1, seed: 1, games: 2 };
  const flags = ['--policy', director.policy, '--trust', ...trust, '--threads', '1', '--games', '2'];

  async function judge(path: string, data: string[], options: Partial<VerifyOptions> = {}) {
    const { verdict, tested, untested } = await verify(path, { ...director, data, ...options });
    const failed = tested.filter(({ passed }) => !passed).map(({ check, detail }) => `${check}: ${detail}`);
    return { verdict, failed, untested: untested.map(({ check, why, reason }) => `${check}, ${why}: ${reason}`) };
  }

  /** Signs the statement of an honest run, with changes, for any file. */
  async function signAs(path: string, honest: string, changes: Partial<NetClaims> = {}) {
    const lineage = await provenance.readManifest(honest);
    const { training, validation, ...facts } = lineage.head.predicate as NetPredicate;
    const parent = ({ name, sha256, statement }: provenance.Link) => ({
      ...lineage,
      name: name!,
      sha256,
      head: lineage.statements.get(statement!)!,
    });
    const inputs = { training: training.map(parent), validation: validation.map(parent), startingWeights: undefined };
    await provenance.writeNetManifest(path, { ...facts, ...inputs, ...changes }, signing);
  }
  return { folder, at, signing, director, flags, judge, signAs };
}

export type Author = Awaited<ReturnType<typeof author>>;

export const VERIFIED = { verdict: 'verified', failed: [], untested: [] };
