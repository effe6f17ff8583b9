// A manifest is one signed statement that carries a flat list of others: the artifact's own, then all its ancestors.
// Each of those keeps its own signature, so a descendant copies them as they are and the file grows linearly.
import { decodeBundle, signPayload, verifyPayload, type Envelope } from './bundle.js';
import { sha256, validator } from '@ign-train/base/internal';
import { derOf, parsePublicKey, type PublicKey, type SigningKey } from './keys.js';
import { manifestSchema, statementSchemas } from './statement-schema.js';
import {
  edgesOf,
  IN_TOTO_STATEMENT,
  predicateType,
  type InTotoStatement,
  type Role,
  type Statement,
  type StatementKind,
} from './statements.js';
import { badManifest, parseStrictJson } from './strict-json.js';

export const MAX_MANIFEST_BYTES = 64 << 20;
export const MAX_STATEMENTS = 20_000;
const MAX_KEYS = 1000;

/** A lineage whose digests and signatures are consistent. Whether to trust its signers is for `checkNet` to say. */
export interface Manifest {
  /** The artifact's label and digest. A data set's digest is that of its `index.json`. */
  name: string;
  sha256: string;
  /** The artifact's own statement. */
  head: Statement;
  /** By id: the head, every ancestor and their endorsements. */
  statements: ReadonlyMap<string, Statement>;
  /** The public keys of the signers, by id. They prove who signed, and grant no trust. */
  keys: ReadonlyMap<string, PublicKey>;
  /** The id of the key that signed the manifest as a whole. */
  signer?: string;
  /** An authority's token for that signature, as it came. A policy that trusts the authority verifies it. */
  stamp?: { token: string; signature: string };
}

interface Entry {
  statement: InTotoStatement<unknown>;
  signature?: string;
}

type Payload = InTotoStatement<{ statements: Entry[]; keys: string[] }>;

export function toStatement(kind: StatementKind, { statement: body, signature }: Entry, payload: Buffer): Statement {
  const [{ name, digest }] = body.subject;
  const { predicate } = body;
  return { kind, id: sha256(payload), name, sha256: digest.sha256, predicate, body, signature } as Statement;
}

/** `statements` starts with the head. */
export function toEnvelope(statements: Statement[], keys: PublicKey[], key?: SigningKey): Envelope {
  const body: Payload = {
    _type: IN_TOTO_STATEMENT,
    subject: statements[0].body.subject,
    predicateType: predicateType('manifest'),
    predicate: {
      statements: statements.map(({ body, signature }) => ({ statement: body, signature })),
      keys: keys.map(({ publicKey }) => derOf(publicKey).toString('base64')),
    },
  };
  const payload = Buffer.from(JSON.stringify(body));
  return { payload, signer: key?.id, signature: key && signPayload(payload, key) };
}

/** Reads a manifest from a stranger. Throws `BAD_MANIFEST` with the cause. */
export async function decodeManifest(bytes: Buffer): Promise<Manifest> {
  if (bytes.length > MAX_MANIFEST_BYTES)
    throw badManifest(`the manifest is over the limit of ${MAX_MANIFEST_BYTES} bytes`);
  const { payload, signer, signature, timestamp } = decodeBundle(bytes);
  const body = parseStrictJson(payload, 'the payload') as Payload;
  const problem = (await validator(manifestSchema))(body);
  if (problem) throw badManifest(`the payload is not a manifest of this version: ${problem.message}`);
  const { statements: entries, keys: encodedKeys } = body.predicate;
  if (entries.length > MAX_STATEMENTS) throw badManifest(`it has more statements than the limit of ${MAX_STATEMENTS}`);
  if (encodedKeys.length > MAX_KEYS) throw badManifest(`it has more keys than the limit of ${MAX_KEYS}`);

  const keyList = encodedKeys.map((der) => parsePublicKey(Buffer.from(der, 'base64'), 'a key in the manifest'));
  const keys = new Map(keyList.map((key) => [key.id, key]));
  const isSigned = (payload: Buffer, signer = '', signature = ''): boolean =>
    keys.has(signer) && verifyPayload(payload, signature, keys.get(signer)!);
  if (signer !== undefined && !isSigned(payload, signer, signature)) {
    throw badManifest('its signature does not match: the manifest was changed after it was signed');
  }

  const statements = new Map<string, Statement>();
  for (const entry of entries) {
    const type: unknown = entry.statement.predicateType;
    const { kind, schema } = statementSchemas.get(type as string) ?? {};
    if (!kind || !schema) throw badManifest(`unknown predicate type ${JSON.stringify(type)?.slice(0, 80)}`);
    const problem = (await validator(schema))(entry.statement);
    if (problem) throw badManifest(`a ${kind} statement is malformed: ${problem.message}`);
    const payload = Buffer.from(JSON.stringify(entry.statement));
    const statement = toStatement(kind, entry, payload);
    if (/^([a-z]:)?[\\/]|(^|[\\/])\.\.([\\/]|$)/i.test(statement.name)) {
      throw badManifest(`the subject name ${statement.name} is an absolute path or has ".." in it`);
    }
    const { signer } = statement.predicate;
    if ((signer ?? entry.signature) !== undefined && !isSigned(payload, signer, entry.signature)) {
      throw badManifest(`the signature on the statement of ${statement.name} does not match`);
    }
    if (statements.has(statement.id)) throw badManifest(`the statement of ${statement.name} appears twice`);
    statements.set(statement.id, statement);
  }

  const [head] = statements.values();
  if (
    head.kind === 'endorsement' ||
    head.kind === 'timestamp' ||
    JSON.stringify(body.subject) !== JSON.stringify(head.body.subject)
  ) {
    throw badManifest('its first statement is about another file');
  }
  checkEdges(statements);
  const stamp = timestamp && signature ? { stamp: { token: timestamp, signature } } : {};
  return { name: head.name, sha256: head.sha256, head, statements, keys, signer, ...stamp };
}

function kindsAt(role: Role, child: Statement): StatementKind[] {
  if (role === 'training' || role === 'validation' || role === 'parent') return ['data-set'];
  if (role === 'earlier-stretch') return [child.kind];
  return role === 'worker' ? ['worker'] : ['net', 'conversion'];
}

/** An id is the digest of a statement that holds its parents' ids, so a cycle can only show up as a missing parent. */
function checkEdges(statements: Map<string, Statement>): void {
  for (const child of statements.values()) {
    for (const { role, link } of edgesOf(child)) {
      if (link.statement === undefined) continue;
      const parent = statements.get(link.statement);
      const edge = `the ${role} edge of ${child.name}`;
      if (!parent) throw badManifest(`${edge} names a statement that is missing, was changed or would form a cycle`);
      if (parent.sha256 !== link.sha256) throw badManifest(`${edge} names a statement about another file`);
      if (!kindsAt(role, child).includes(parent.kind)) throw badManifest(`${edge} leads to a ${parent.kind} statement`);
    }
  }
}
