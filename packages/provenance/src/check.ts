import { existsSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { IgnError, toIgnError } from '@ign-train/base';
import { readLimited, sha256 } from '@ign-train/base/internal';
import { judge, type Judgement, type Violation } from './judge.js';
import { statementLabel } from './labels.js';
import type { Manifest } from './manifest.js';
import { expandPatterns } from './patterns.js';
import { keyIds, loadPolicy, type Policy } from './policy.js';
import { digestArtifact, isFolder, manifestPath, readManifestFile, requirePlainFile, requireSubject } from './read.js';
import { readIndexBytes, verifyShards } from './shards.js';
import { edgesOf, type Statement } from './statements.js';

const MAX_BINARY_BYTES = 2 ** 31 - 1;

export interface CheckOptions {
  /** `ign` (the default), `own-data:ENGINE`, the path of a policy file, or a loaded policy. */
  policy?: string | Policy;
  /** Public key files or key ids, besides those that the policy trusts. */
  trust?: string[];
  /** Data set folders, or folders of them, whose shards are to be verified too. */
  data?: string[];
  /** Folders in which shards that were hashed in place may be read. */
  external?: string[];
  /** An engine binary that must contain each net. */
  engine?: string;
  signal?: AbortSignal;
}

export interface NetReport extends Judgement {
  path: string;
  accepted: boolean;
  /** Absent where the manifest could not be read. */
  name?: string;
  sha256?: string;
  /** What was confirmed beyond the lineage: shards and the engine's binary. */
  verified: string[];
}

export interface CheckReport {
  accepted: boolean;
  policy: string;
  /** Those of all nets; `net` is the path. */
  violations: (Violation & { net: string })[];
  nets: NetReport[];
}

/** Whether the bytes of a net stand, uncompressed, in an engine's binary. */
export async function binaryContains(binaryPath: string, netPath: string): Promise<boolean> {
  const [binary, net] = await Promise.all([binaryPath, netPath].map((path) => readLimited(path, MAX_BINARY_BYTES)));
  return net.length > 0 && binary.includes(net);
}

const EVIDENCE_FAULTS = ['NO_MANIFEST', 'BAD_MANIFEST', 'WRONG_SUBJECT', 'TOO_LARGE', 'BAD_PATH', 'NO_PERMISSION'];

async function readEvidence(path: string, signal?: AbortSignal): Promise<Manifest> {
  await requirePlainFile(isFolder(path) ? join(path, 'index.json') : path);
  const manifest = await readManifestFile(manifestPath(path));
  requireSubject(manifest, path, (await digestArtifact(path, signal)).sha256);
  if ((isFolder(path) ? ['data-set'] : ['net', 'conversion']).includes(manifest.head.kind)) return manifest;
  throw new IgnError('WRONG_SUBJECT', `${path}: its manifest is about the ${statementLabel(manifest.head)}`);
}

/** The data sets in a folder, by the digest of their index: the folder itself, or else those directly inside it. */
async function dataSetsIn(folder: string): Promise<{ folder: string; sha256: string }[]> {
  const hasIndex = (path: string): boolean => existsSync(join(path, 'index.json'));
  const names = await readdir(folder).catch((error) => Promise.reject(toIgnError(error, folder)));
  const folders = hasIndex(folder) ? [folder] : names.map((name) => join(folder, name)).filter(hasIndex);
  if (folders.length === 0) throw new IgnError('NOT_A_DATA_SET', `${folder}: holds no data set`);
  return Promise.all(folders.map(async (folder) => ({ folder, sha256: sha256(await readIndexBytes(folder)) })));
}

interface Checked {
  report: NetReport;
  manifest?: Manifest;
}

function isValidationOnly(manifest: Manifest, { id }: Statement): boolean {
  const edges = [...manifest.statements.values()].flatMap(edgesOf).filter(({ link }) => link.statement === id);
  return edges.length > 0 && edges.every(({ role }) => role === 'validation');
}

async function checkData(root: string, checked: Checked[], options: CheckOptions): Promise<void> {
  let matched = false;
  for (const { folder, sha256 } of await dataSetsIn(root)) {
    let outcome: Awaited<ReturnType<typeof verifyShards>> | undefined;
    for (const { report, manifest } of checked) {
      const statement = [...(manifest?.statements.values() ?? [])].find((other) => other.sha256 === sha256);
      if (statement?.kind !== 'data-set') continue;
      matched = true;
      outcome ??= await verifyShards(folder, { sha256, positions: statement.predicate.positions }, options);
      const chain = [...new Set([manifest!.head, statement])].map(statementLabel);
      const [label, rule] = [statementLabel(statement), isValidationOnly(manifest!, statement) ? 2 : 1] as const;
      for (const fault of outcome.faults) report.violations.push({ rule, message: `${label}: ${fault}`, chain });
      if (outcome.faults.length === 0) report.verified.push(`${label}: every shard matches (${outcome.files} hashed)`);
    }
  }
  if (matched) return;
  const message = `${root} holds no data set of this lineage: its index.json differs from every one that was signed`;
  for (const { report, manifest } of checked) if (manifest) report.violations.push({ rule: 1, message, chain: [root] });
}

async function checkOne(path: string, policy: Policy, { engine, signal }: CheckOptions): Promise<Checked> {
  const report: NetReport = { path, accepted: false, violations: [], notes: [], sources: [], verified: [] };
  let manifest: Manifest;
  try {
    manifest = await readEvidence(path, signal);
  } catch (error) {
    const { code, message } = toIgnError(error);
    if (!EVIDENCE_FAULTS.includes(code)) throw error;
    return { report: { ...report, violations: [{ rule: 4, message, chain: [path] }] } };
  }
  Object.assign(report, { name: manifest.name, sha256: manifest.sha256 }, judge(manifest, policy));
  if (engine !== undefined) {
    if (await binaryContains(engine, path)) report.verified.push(`${engine} contains this net`);
    else report.violations.push({ rule: 4, message: `${engine} does not contain ${manifest.name}`, chain: [engine] });
  }
  return { report, manifest };
}

/**
 * Checks nets, checkpoints or data set folders against a policy, offline. Missing or damaged evidence is a rejection
 * under rule 4; only the caller's own mistakes, such as a bad policy or a pattern that matches nothing, throw.
 */
export async function checkNets(patterns: string[], options: CheckOptions = {}): Promise<CheckReport> {
  const base = typeof options.policy === 'object' ? options.policy : await loadPolicy(options.policy ?? 'ign');
  const policy = { ...base, trustedKeys: [...base.trustedKeys, ...(await keyIds(options.trust ?? []))] };
  const checked: Checked[] = [];
  for (const path of await expandPatterns(patterns)) checked.push(await checkOne(path, policy, options));
  for (const root of options.data ?? []) await checkData(root, checked, options);
  const nets = checked.map(({ report }) => ({ ...report, accepted: report.violations.length === 0 }));
  const violations = nets.flatMap(({ path, violations }) =>
    violations.map((violation) => ({ ...violation, net: path })),
  );
  return { accepted: violations.length === 0, policy: policy.name, violations, nets };
}
