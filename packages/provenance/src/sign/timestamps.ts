// RFC 3161: an authority signs a digest together with the time, which shows that a signature existed by then.
import { createHash, X509Certificate } from 'node:crypto';
import { IgnError } from '@ign-train/base';
import { toIgnError, readText, sha256 } from '@ign-train/base/internal';
import type { RFC3161Timestamp } from '@sigstore/core';
import type { Manifest } from './manifest.js';
import type { Statement } from './statements.js';

const TIMEOUT_MS = 30_000;
const MAX_TOKEN_BYTES = 48 << 10;
const MAX_CERTIFICATE_BYTES = 1 << 18;
/** The extended key usage that RFC 3161 demands of an authority's certificate. */
const TIME_STAMPING = '1.3.6.1.5.5.7.3.8';
/** The DER of a TimeStampReq around a SHA-256 digest: version 1 and the algorithm, then a wish for the certificate. */
const REQUEST_START = '30390201013031300d060960864801650304020105000420';
const REQUEST_END = '0101ff';

/** How a timestamp statement names another statement. An id alone would not cover the signature. */
export const stampedDigest = ({ id, signature }: Statement): string => sha256(`${id} ${signature}`);

/** What the token of a timestamp statement covers. */
export const stampedBytes = (digests: string[]): Buffer => Buffer.from(digests.join('\n'));

async function parseToken(token: string): Promise<RFC3161Timestamp> {
  const { RFC3161Timestamp } = await import('@sigstore/core');
  const stamp = RFC3161Timestamp.parse(Buffer.from(token, 'base64'));
  // The library knows the hash only of ECDSA signatures, and takes SHA-256 for every RSA one.
  return Object.defineProperty(stamp, 'signatureAlgorithm', { value: stamp.signerDigestAlgorithm });
}

const mayStamp = ({ keyUsage }: X509Certificate): boolean => keyUsage?.includes(TIME_STAMPING) === true;

/** The certificates for time stamping that a token carries in its signed data, as our request asks. */
function certificatesIn({ root }: RFC3161Timestamp): X509Certificate[] {
  const [signedData] = root.subs[1].subs[1].subs;
  const certificates = signedData.subs.find(({ tag }) => tag.isContextSpecific(0))?.subs ?? [];
  return certificates.map((der) => new X509Certificate(der.toDER())).filter(mayStamp);
}

/** The library's own reading drops a fraction of a second, and fails on one that has not exactly three digits. */
function timeOf({ tstInfo }: RFC3161Timestamp): Date {
  const genTime = tstInfo.root.subs[4].value.toString();
  return new Date(genTime.replace(/^(\d{4})(\d\d)(\d\d)(\d\d)(\d\d)/, '$1-$2-$3T$4:$5:'));
}

async function ask(authority: string, data: Buffer, signal?: AbortSignal): Promise<string> {
  const digest = createHash('sha256').update(data).digest('hex');
  const response = await fetch(authority, {
    method: 'POST',
    headers: { 'content-type': 'application/timestamp-query' },
    body: Buffer.from(REQUEST_START + digest + REQUEST_END, 'hex'),
    redirect: 'error',
    signal: AbortSignal.any([AbortSignal.timeout(TIMEOUT_MS), ...(signal ? [signal] : [])]),
  });
  if (!response.ok) throw new Error(`it answered with the status ${response.status}`);
  let bytes = Buffer.alloc(0);
  for await (const part of response.body ?? []) {
    bytes = Buffer.concat([bytes, part]);
    if (bytes.length > MAX_TOKEN_BYTES) throw new Error(`its answer is over the limit of ${MAX_TOKEN_BYTES} bytes`);
  }
  return bytes.toString('base64');
}

/** Asks the authority at a URL to stamp `data`. Only its digest leaves the machine. */
export async function requestTimestamp(
  authority: string,
  data: Buffer,
  signal?: AbortSignal,
): Promise<{ token: string; time: string }> {
  if (!/^https?:\/\//i.test(authority) || !URL.canParse(authority))
    throw new IgnError('BAD_ARGUMENT', `${authority}: a timestamp authority is an http or https address`);
  const refuse = (cause: string): never => {
    signal?.throwIfAborted();
    throw new IgnError('NO_TIMESTAMP', `${authority} gave no timestamp: ${cause}`, { kind: 'failure' });
  };
  const token = await ask(authority, data, signal).catch((error) => refuse(toIgnError(error.cause ?? error).message));
  let certificates: X509Certificate[];
  try {
    const stamp = await parseToken(token);
    stamp.tstInfo.verify(data);
    certificates = certificatesIn(stamp);
  } catch {
    return refuse('its answer is not an RFC 3161 timestamp of what was sent');
  }
  // A token is needed only after a key is lost, which is too late to learn that no check can verify it.
  const time = await verifiedTime(token, data, certificates);
  if (time === undefined)
    return refuse('its token does not verify with a valid certificate for time stamping that it carries');
  return { token, time: new Date(time).toISOString() };
}

/** The certificates in a PEM file that may sign timestamps. The rest of a chain is left out. */
export async function readAuthorities(path: string): Promise<string[]> {
  const blocks = (await readText(path, MAX_CERTIFICATE_BYTES)).match(
    /-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----/g,
  );
  const isAuthority = (pem: string): boolean => {
    try {
      return mayStamp(new X509Certificate(pem));
    } catch {
      throw new IgnError('BAD_POLICY', `${path}: a certificate in it is damaged`);
    }
  };
  const authorities = blocks?.filter(isAuthority) ?? [];
  if (authorities.length > 0) return authorities;
  throw new IgnError(
    'BAD_POLICY',
    `${path}: holds no PEM certificate for time stamping; give the one that the authority signs with`,
  );
}

/** The time in milliseconds, if one of the authorities stamped `data` while its certificate was valid. */
async function verifiedTime(token: string, data: Buffer, authorities: X509Certificate[]): Promise<number | undefined> {
  for (const { publicKey, validFrom, validTo } of authorities) {
    try {
      const stamp = await parseToken(token);
      stamp.verify(data, publicKey);
      const time = timeOf(stamp).getTime();
      if (Date.parse(validFrom) <= time && time <= Date.parse(validTo)) return time;
    } catch {
      // A token that does not verify proves nothing, and that is all.
    }
  }
  return undefined;
}

/** The earliest time by which each statement, and the manifest as a whole, is shown to have been signed. */
export async function provenTimes(manifest: Manifest, certificates: string[]): Promise<Map<object, number>> {
  const times = new Map<object, number>();
  if (certificates.length === 0) return times;
  const authorities = certificates.map((pem) => new X509Certificate(pem));
  const byDigest = new Map([...manifest.statements.values()].map((statement) => [stampedDigest(statement), statement]));
  const record = (signed: object | undefined, time: number | undefined): void => {
    if (signed && time !== undefined) times.set(signed, Math.min(time, times.get(signed) ?? time));
  };
  for (const statement of manifest.statements.values()) {
    if (statement.kind !== 'timestamp') continue;
    const digests = statement.body.subject.map(({ digest }) => digest.sha256);
    const time = await verifiedTime(statement.predicate.token, stampedBytes(digests), authorities);
    for (const digest of digests) record(byDigest.get(digest), time);
  }
  if (manifest.stamp) {
    const { token, signature } = manifest.stamp;
    record(manifest, await verifiedTime(token, Buffer.from(signature, 'base64'), authorities));
  }
  return times;
}
