import { encodeBundle, signPayload } from './bundle.js';
import { IgnError } from '@ign-train/base';
import { writeAtomic } from '@ign-train/base/internal';
import type { Signing } from './keys.js';
import { decodeManifest, toEnvelope, toStatement, type Manifest } from './manifest.js';
import { digestArtifact, hasManifest, manifestPath, requireSubject, type Artifact } from './read.js';
import {
  edgesOf,
  IN_TOTO_STATEMENT,
  predicateType,
  type DataSetPredicate,
  type Evidence,
  type FileDigest,
  type Link,
  type NetPredicate,
  type Predicates,
  type Resumable,
  type Settings,
  type Source,
  type Statement,
  type StatementKind,
  type Teacher,
} from './statements.js';
import { requestTimestamp, stampedBytes, stampedDigest } from './timestamps.js';

interface Resuming {
  /** What `readArtifact` gave for the unfinished work when this stretch took it up. */
  resumes?: Artifact;
}

export interface DataSetClaims extends Omit<DataSetPredicate, 'parents' | 'workers' | keyof Resumable>, Resuming {
  /** The label in reports. The folder's name unless given. */
  name?: string;
  parents?: Artifact[];
  /** The manifests of the sources' teacher nets. Each is matched to its sources by digest. */
  teachers?: (Artifact & Pick<Teacher, 'description'>)[];
  /** From `readWorkerStatement`, each with the number of games that it played. */
  workers?: { worker: Manifest; games: number }[];
}

export interface NetClaims
  extends Omit<NetPredicate, 'evidence' | 'training' | 'validation' | 'startingWeights' | keyof Resumable>, Resuming {
  /** `measured` unless given. */
  evidence?: Evidence;
  training: Artifact[];
  /** Leave it out or empty when validation used games held out of the training data. */
  validation?: Artifact[];
  startingWeights?: Artifact;
}

export interface WrittenManifest {
  path: string;
  /** A net's name is its generation and eight hex digits of its SHA-256: `ign-0-9b1937cc`. */
  name: string;
  sha256: string;
  manifest: Manifest;
}

export function netName(generation: string | undefined, sha256: string): string {
  return `${generation ?? 'net'}-${sha256.slice(0, 8)}`;
}

function linkTo(artifact: Artifact): Link {
  const { name, sha256 } = artifact;
  return { name, sha256, statement: hasManifest(artifact) ? artifact.head.id : undefined };
}

/** A stretch with the signer and the hardware of the one before only lengthens that. */
function resumedLink(earlier: Artifact | undefined, { key, hardware }: Signing): Link | undefined {
  if (!earlier || !hasManifest(earlier)) return earlier && linkTo(earlier);
  const before: Resumable = earlier.head.predicate;
  return before.signer === key?.id && before.hardware === hardware ? before.resumed : linkTo(earlier);
}

export function makeStatement<Kind extends StatementKind>(
  kind: Kind,
  subjects: Required<FileDigest>[],
  predicate: Predicates[Kind],
  { key, hardware }: Signing,
): Statement {
  const payload = Buffer.from(
    JSON.stringify({
      _type: IN_TOTO_STATEMENT,
      subject: subjects.map(({ name, sha256 }) => ({ name, digest: { sha256 } })),
      predicateType: predicateType(kind),
      predicate: { ...predicate, hardware, signer: key?.id },
    }),
  );
  const signature = key && signPayload(payload, key);
  return toStatement(kind, { statement: JSON.parse(payload.toString()), signature }, payload);
}

/** Joins a statement with those of its inputs. It keeps what the head leads to, and the remarks on that. */
export function assemble(head: Statement, inputs: (Artifact | undefined)[], { key }: Signing): Manifest {
  const manifests = inputs.filter((input) => input !== undefined).filter(hasManifest);
  const origins = [...manifests, ...(key?.succession ? [key.succession] : [])];
  const pool = new Map(origins.flatMap((origin) => [...origin.statements]));
  const statements = new Map([[head.id, head]]);
  for (const statement of statements.values()) {
    for (const { link } of edgesOf(statement)) {
      const parent = link.statement && pool.get(link.statement);
      if (parent) statements.set(parent.id, parent);
    }
  }
  function keep(kind: StatementKind, applies: (subject: string) => boolean): void {
    for (const remark of pool.values()) {
      if (remark.kind === kind && remark.body.subject.some(({ digest }) => applies(digest.sha256)))
        statements.set(remark.id, remark);
    }
  }
  keep('succession', () => true);
  keep('endorsement', (id) => statements.has(id));
  const stampable = new Set([...statements.values()].map(stampedDigest));
  keep('timestamp', (digest) => stampable.has(digest));
  const keys = new Map(origins.flatMap((origin) => [...origin.keys]));
  if (key) keys.set(key.id, { id: key.id, publicKey: key.publicKey });
  return { name: head.name, sha256: head.sha256, head, statements, keys, signer: key?.id };
}

export interface TimestampOptions {
  /** The URL of an RFC 3161 authority. None is asked unless given. */
  timestamp?: string;
  signal?: AbortSignal;
}

/** Adds one timestamp of all the signed statements. Unlike that of a manifest as a whole, descendants can carry it. */
export async function withTimestamp(
  draft: Manifest,
  { timestamp, signal }: TimestampOptions,
): Promise<{ stamped: Manifest; time?: string }> {
  if (timestamp === undefined) return { stamped: draft };
  const signed = [...draft.statements.values()].filter(({ signature }) => signature);
  const subjects = signed.map((statement) => ({ name: statement.name, sha256: stampedDigest(statement) }));
  const { token, time } = await requestTimestamp(timestamp, stampedBytes(subjects.map(({ sha256 }) => sha256)), signal);
  const statement = makeStatement('timestamp', subjects, { token }, {});
  return { stamped: { ...draft, statements: new Map(draft.statements).set(statement.id, statement) }, time };
}

/** Reads the manifest back before it is stored, so that nothing is written that a check could not read. */
export async function saveManifest(
  path: string,
  draft: Manifest,
  { key }: Signing,
  { timestamp, signal }: TimestampOptions = {},
): Promise<WrittenManifest> {
  const envelope = toEnvelope([...draft.statements.values()], [...draft.keys.values()], key);
  if (timestamp !== undefined && envelope.signature)
    envelope.timestamp = (await requestTimestamp(timestamp, Buffer.from(envelope.signature, 'base64'), signal)).token;
  const text = encodeBundle(envelope);
  const manifest = await decodeManifest(Buffer.from(text)).catch((error: Error) => {
    throw new IgnError('BAD_CLAIMS', `${path}: cannot write this manifest: ${error.message}`);
  });
  await writeAtomic(path, text);
  return { path, name: manifest.name, sha256: manifest.sha256, manifest };
}

export function describeDataSet(subject: Required<FileDigest>, claims: DataSetClaims, signing: Signing): Manifest {
  const { name = subject.name, parents = [], teachers = [], workers = [], resumes, ...facts } = claims;
  const withLink = (source: Source): Source => {
    const found = teachers.find(({ sha256 }) => sha256 === source.teacher?.sha256);
    if (!found) return source;
    const { description = source.teacher!.description } = found;
    return { ...source, teacher: { ...source.teacher!, ...(hasManifest(found) && linkTo(found)), description } };
  };
  const shares = workers.map(({ worker, games }) => ({ ...linkTo(worker), statement: worker.head.id, games }));
  const predicate = {
    ...facts,
    sources: facts.sources.map(withLink),
    parents: parents.map(linkTo),
    workers: shares.length > 0 ? shares : undefined,
    resumed: resumedLink(resumes, signing),
  };
  const head = makeStatement('data-set', [{ name, sha256: subject.sha256 }], predicate, signing);
  return assemble(head, [...parents, ...teachers, ...workers.map(({ worker }) => worker), resumes], signing);
}

export function describeNet(sha256: string, claims: NetClaims, signing: Signing): Manifest {
  const { evidence = 'measured', training, validation = [], startingWeights, resumes, ...facts } = claims;
  const predicate = {
    evidence,
    ...facts,
    training: training.map(linkTo),
    validation: validation.map(linkTo),
    startingWeights: startingWeights && linkTo(startingWeights),
    resumed: resumedLink(resumes, signing),
  };
  const head = makeStatement('net', [{ name: netName(facts.generation, sha256), sha256 }], predicate, signing);
  return assemble(head, [...training, ...validation, startingWeights, resumes], signing);
}

/** Signs `folder/index.json`, which must be complete. */
export async function writeDataSetManifest(
  folder: string,
  claims: DataSetClaims,
  signing: Signing = {},
): Promise<WrittenManifest> {
  return saveManifest(manifestPath(folder), describeDataSet(await digestArtifact(folder), claims, signing), signing);
}

/** Signs a net or a checkpoint. */
export async function writeNetManifest(
  path: string,
  claims: NetClaims,
  signing: Signing = {},
): Promise<WrittenManifest> {
  const { sha256 } = await digestArtifact(path);
  return saveManifest(manifestPath(path), describeNet(sha256, claims, signing), signing);
}

/** The statement of the training run behind a net, through any conversions. */
export function trainingStatement(manifest: Manifest, from = manifest.head): Statement<'net'> | undefined {
  let statement: Statement | undefined = from;
  while (statement?.kind === 'conversion')
    statement = manifest.statements.get(statement.predicate.from.statement ?? '');
  return statement?.kind === 'net' ? statement : undefined;
}

/** Gives a copy of a trained net the statement of its training, with the result of a match added. */
export async function writeMatchManifest(
  path: string,
  { from, match }: { from: Manifest; match: Settings },
  signing: Signing = {},
): Promise<WrittenManifest> {
  const { head: trained } = from;
  if (trained.kind !== 'net' || from.signer !== signing.key?.id || trained.predicate.signer !== from.signer) {
    throw new IgnError('BAD_CLAIMS', `${path}: a match can be added only by whoever trained the net`);
  }
  requireSubject(from, path, (await digestArtifact(path)).sha256);
  // The statement is still about the training, wherever the match was played.
  const asTrained = { ...signing, hardware: trained.predicate.hardware };
  const head = makeStatement('net', [trained], { ...trained.predicate, match }, asTrained);
  return saveManifest(manifestPath(path), assemble(head, [from], signing), signing);
}

/** Gives an exported or converted file the lineage of the file it was made from. Read `from` before writing over it. */
export async function writeConversionManifest(
  path: string,
  { from, parameters }: { from: Artifact; parameters?: Settings },
  signing: Signing = {},
): Promise<WrittenManifest> {
  const { sha256 } = await digestArtifact(path);
  const name = netName(hasManifest(from) ? trainingStatement(from)?.predicate.generation : undefined, sha256);
  const head = makeStatement('conversion', [{ name, sha256 }], { from: linkTo(from), parameters }, signing);
  return saveManifest(manifestPath(path), assemble(head, [from], signing), signing);
}

/** Gives a file or a data set the part of a lineage that is about it. The statements keep their signatures. */
export async function writeLineageOf(path: string, statement: Statement, lineage: Manifest): Promise<void> {
  await saveManifest(manifestPath(path), assemble(statement, [lineage], {}), {});
}
