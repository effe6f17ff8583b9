import { join } from 'node:path';
import { IgnError } from '@ign-train/base';
import { toIgnError, type TaskOptions, readLimited, type OptionsOf } from '@ign-train/base/internal';
import { DataAtHand } from './check-data.js';
import { judge, type Judgement } from './judge.js';
import { statementLabel } from '../labels.js';
import type { Manifest } from '../sign/manifest.js';
import type { checkOptions } from '../options.js';
import { expandPatterns, type Skipped } from './patterns.js';
import { policyOf, type Policy } from './policy.js';
import {
  digestArtifact,
  isFolder,
  manifestPath,
  readManifestFile,
  requirePlainFile,
  requireSubject,
} from '../sign/read.js';
import type { Violation } from './verdict.js';

const MAX_BINARY_BYTES = 2 ** 31 - 1;

export interface CheckOptions extends OptionsOf<typeof checkOptions, 'net'>, Pick<TaskOptions, 'signal'> {
  /** Runs an engine whose binary lacks a net's bytes. Gives the reason, if it does not have that net's values either. */
  doubtAboutEngine?(engine: string, net: string): Promise<string | undefined>;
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
  /** What the patterns seem to cover, and was not checked. */
  skipped?: Skipped[];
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

interface Checked {
  report: NetReport;
  manifest?: Manifest;
}

async function checkData(checked: Checked[], { data = [], external, signal }: CheckOptions): Promise<void> {
  const manifests = checked.flatMap(({ manifest }) => manifest ?? []);
  const atHand = await DataAtHand.open(data, manifests, { external, signal, leavesOutside: data.length === 0 });
  for (const { report, manifest } of checked) {
    if (!manifest) continue;
    const { violations, notes, verified } = await atHand.check(report.path, manifest);
    report.violations.push(...violations);
    report.notes.push(...notes);
    report.verified.push(...verified);
  }
}

function rejected(path: string, message: string): NetReport {
  const violations = [{ rule: 4 as const, message, chain: [path] }];
  return {
    path,
    accepted: false,
    violations,
    notes: [],
    restsOnDeclared: false,
    sources: [],
    signers: [],
    books: [],
    verified: [],
  };
}

/** Judges what a manifest says, and reads no data. */
export async function checkLineage(path: string, policy: Policy, options: CheckOptions): Promise<Checked> {
  const { engine, signal, doubtAboutEngine } = options;
  let manifest: Manifest;
  try {
    manifest = await readEvidence(path, signal);
  } catch (error) {
    const { code, message } = toIgnError(error);
    if (!EVIDENCE_FAULTS.includes(code)) throw error;
    return { report: rejected(path, message) };
  }
  const { name, sha256 } = manifest;
  const report: NetReport = { path, accepted: false, name, sha256, ...(await judge(manifest, policy)), verified: [] };
  if (engine === undefined) return { report, manifest };
  const isVerbatim = await binaryContains(engine, path);
  const unasked = 'if its build reorders the net, "ign-train check" can ask it for its values';
  const doubt = isVerbatim ? undefined : doubtAboutEngine ? await doubtAboutEngine(engine, path) : unasked;
  if (doubt)
    report.violations.push({ rule: 4, message: `${engine} does not contain ${name}: ${doubt}`, chain: [engine] });
  else report.verified.push(`${engine} ${isVerbatim ? 'contains this net' : "gives this net's values"}`);
  return { report, manifest };
}

export function reportOn(reports: NetReport[], policy: Policy): CheckReport {
  const nets = reports.map((report) => ({ ...report, accepted: report.violations.length === 0 }));
  const violations = nets.flatMap(({ path, violations }) =>
    violations.map((violation) => ({ ...violation, net: path })),
  );
  return { accepted: violations.length === 0, policy: policy.name, violations, nets };
}

/**
 * Checks nets, checkpoints or data set folders against a policy, offline. Missing or damaged evidence is a rejection
 * under rule 4; only the caller's own mistakes, such as a bad policy or a pattern that matches nothing, throw.
 */
export async function checkNets(patterns: string[], options: CheckOptions = {}): Promise<CheckReport> {
  const { paths, skipped } = await expandPatterns(patterns);
  const policy = await policyOf(options);
  const checked: Checked[] = [];
  for (const path of paths) checked.push(await checkLineage(path, policy, options));
  await checkData(checked, options);
  const hidden = skipped
    .filter(({ mayBeNet }) => mayBeNet)
    .map(({ path, reason }) => rejected(path, `${path} may be a net, and was not checked: ${reason}`));
  return { ...reportOn([...checked.map(({ report }) => report), ...hidden], policy), skipped };
}
