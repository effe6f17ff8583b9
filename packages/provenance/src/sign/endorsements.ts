// What can be added to a lineage after the work: a signature, a hardware claim and a time.
import { IgnError } from '@ign-train/base';
import { attributions, keyLines } from '../check/attributions.js';
import type { Signing, SigningKey } from './keys.js';
import { shortKey, statementLabel } from '../labels.js';
import type { Manifest } from './manifest.js';
import { manifestPath, readManifest } from './read.js';
import { isRemark, type Hardware, type Statement } from './statements.js';
import { makeStatement, saveManifest, withTimestamp, type TimestampOptions } from './write.js';

export interface SignResult {
  manifest: string;
  signer: string;
  /** The statements that this key now vouches for. */
  endorsed: string[];
  /** Those that somebody else signed, which were left as they are. */
  skipped: string[];
  /** Those of this key that still make no claim about the hardware. */
  withoutHardware: string[];
  /** The time that the authority gave, if one was asked. */
  timestamp?: string;
}

type Sorted = Record<'endorsed' | 'skipped' | 'withoutHardware', Statement[]>;

/** `ours` holds the signing key and those that it succeeds. */
function sortStatements(manifest: Manifest, key: string, ours: Set<string>, hardware?: Hardware): Sorted {
  const claimsOn = attributions(manifest);
  const statements = [...manifest.statements.values()].filter((statement) => !isRemark(statement));
  const isOurs = (statement: Statement): boolean => {
    const claims = claimsOn(statement);
    return claims.length === 0 || claims.some(({ signer }) => ours.has(signer));
  };
  const ourWorkers = new Set(
    statements
      .filter(isOurs)
      .flatMap((statement) => (statement.kind === 'data-set' && statement.predicate.workers) || [])
      .map((worker) => worker.statement),
  );
  const sorted: Sorted = { endorsed: [], skipped: [], withoutHardware: [] };
  for (const statement of statements) {
    if (!isOurs(statement) && !ourWorkers.has(statement.id)) {
      sorted.skipped.push(statement);
      continue;
    }
    const mine = claimsOn(statement).filter(({ signer }) => signer === key);
    const hasHardware = [statement.predicate, ...mine].some((claim) => claim.hardware);
    const needsSigner = mine.length === 0 && !ourWorkers.has(statement.id);
    if (!hasHardware && !hardware) sorted.withoutHardware.push(statement);
    if (needsSigner || (!hasHardware && hardware)) sorted.endorsed.push(statement);
  }
  return sorted;
}

/**
 * Endorses the unsigned statements in an artifact's lineage and those of the keys that this one succeeds, and adds a
 * missing hardware claim to the key's own. What only an endorsement vouches for is declared.
 */
export async function signLineage(
  path: string,
  signing: Signing & { key: SigningKey },
  options: TimestampOptions = {},
): Promise<SignResult> {
  const { key, hardware } = signing;
  const manifest = await readManifest(path);
  const statements = new Map([...manifest.statements, ...(key.succession?.statements ?? [])]);
  const keys = new Map([...manifest.keys, ...(key.succession?.keys ?? []), [key.id, key]]);
  const ours = keyLines(statements.values())(key.id);
  if (manifest.signer !== undefined && !ours.has(manifest.signer)) {
    const cause = `another key (${shortKey(manifest.signer)}) signed it, and sign never endorses what someone else signed`;
    throw new IgnError('SIGNED_BY_OTHER', `${path}: ${cause}`);
  }
  const draft = { ...manifest, statements, keys };
  const { endorsed, skipped, withoutHardware } = sortStatements(draft, key.id, ours, hardware);
  const result: SignResult = {
    manifest: manifestPath(path),
    signer: key.id,
    endorsed: endorsed.map(statementLabel),
    skipped: skipped.map(statementLabel),
    withoutHardware: withoutHardware.map(statementLabel),
  };
  if (endorsed.length > 0) {
    const subjects = endorsed.map(({ name, id }) => ({ name, sha256: id }));
    const endorsement = makeStatement('endorsement', subjects, {}, signing);
    statements.set(endorsement.id, endorsement);
  } else if (manifest.signer === key.id && options.timestamp === undefined) {
    return result;
  }
  const { stamped, time } = await withTimestamp(draft, options);
  await saveManifest(result.manifest, stamped, signing, options);
  return { ...result, ...(time && { timestamp: time }) };
}
