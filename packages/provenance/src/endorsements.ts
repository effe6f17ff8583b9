import type { Signing } from './keys.js';
import { IgnError } from '@ign-train/base';
import { shortKey, statementLabel } from './labels.js';
import type { Manifest } from './manifest.js';
import { manifestPath, readManifest } from './read.js';
import type { Attribution, Statement } from './statements.js';
import { makeStatement, saveManifest } from './write.js';

/**
 * For each statement, who stands behind it and what they say of the hardware. An endorsement can add a signer to an
 * unsigned statement and a hardware claim where there is none. It can replace neither. A worker's missing claim may
 * come from another key, its author's.
 */
export function attributions(manifest: Manifest): (statement: Statement) => Attribution[] {
  const endorsements = new Map<string, Attribution[]>();
  for (const { kind, body, predicate } of manifest.statements.values()) {
    if (kind !== 'endorsement') continue;
    for (const { digest } of body.subject) {
      if (!endorsements.has(digest.sha256)) endorsements.set(digest.sha256, []);
      endorsements.get(digest.sha256)!.push(predicate);
    }
  }
  return ({ id, kind, predicate: own }) => {
    const later = (endorsements.get(id) ?? [])
      .filter(({ signer }) => own.signer === undefined || signer === own.signer || kind === 'worker')
      .map(({ signer, hardware }) => ({ signer, hardware: own.hardware ?? hardware }));
    return own.signer ? [{ signer: own.signer, hardware: own.hardware }, ...later] : later;
  };
}

export interface SignResult {
  manifest: string;
  signer: string;
  /** The statements that this key now vouches for. */
  endorsed: string[];
  /** Those that somebody else signed, which were left as they are. */
  skipped: string[];
  /** Those of this key that still make no claim about the hardware. */
  withoutHardware: string[];
}

/** Endorses the unsigned statements in an artifact's lineage, and adds a missing hardware claim to the key's own. */
export async function signLineage(
  path: string,
  signing: Signing & Required<Pick<Signing, 'key'>>,
): Promise<SignResult> {
  const { key, hardware } = signing;
  const manifest = await readManifest(path);
  if (manifest.signer !== undefined && manifest.signer !== key.id) {
    const cause = `another key (${shortKey(manifest.signer)}) signed it, and sign never endorses what someone else signed`;
    throw new IgnError('SIGNED_BY_OTHER', `${path}: ${cause}`);
  }
  const attributionsOf = attributions(manifest);
  const result: SignResult = {
    manifest: manifestPath(path),
    signer: key.id,
    endorsed: [],
    skipped: [],
    withoutHardware: [],
  };
  const subjects: { name: string; sha256: string }[] = [];
  const ownWorkers = new Set(
    [...manifest.statements.values()]
      .filter((statement) => attributionsOf(statement).every(({ signer }) => signer === key.id))
      .flatMap((statement) => (statement.kind === 'data-set' && statement.predicate.workers) || [])
      .map((worker) => worker.statement),
  );
  for (const statement of manifest.statements.values()) {
    if (statement.kind === 'endorsement') continue;
    const [label, all] = [statementLabel(statement), attributionsOf(statement)];
    const mine = all.filter(({ signer }) => signer === key.id);
    const isOwnWorker = ownWorkers.has(statement.id);
    if (all.length > 0 && mine.length === 0 && !isOwnWorker) {
      result.skipped.push(label);
      continue;
    }
    const hasHardware = [statement.predicate, ...mine].some((claim) => claim.hardware);
    if (!hasHardware && !hardware) result.withoutHardware.push(label);
    if ((mine.length > 0 || isOwnWorker) && (hasHardware || !hardware)) continue;
    result.endorsed.push(label);
    subjects.push({ name: statement.name, sha256: statement.id });
  }
  if (subjects.length === 0 && manifest.signer) return result;

  const statements = new Map(manifest.statements);
  if (subjects.length > 0) {
    const endorsement = makeStatement('endorsement', subjects, {}, signing);
    statements.set(endorsement.id, endorsement);
  }
  await saveManifest(
    result.manifest,
    { ...manifest, statements, keys: new Map(manifest.keys).set(key.id, key) },
    signing,
  );
  return result;
}
